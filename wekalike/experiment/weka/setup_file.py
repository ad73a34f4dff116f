"""The Experimenter's XML setups, read and written."""

from pathlib import Path

from wekalike.errors import LimitError, OptionError
from wekalike.experiment.weka.parts import parse_listener, parse_producer, producer_words
from wekalike.experiment.weka.setup import Setup
from wekalike.experiment.weka.xml_objects import XmlObject, objects_text, parse_objects
from wekalike.files import PathLike, write_text
from wekalike.learners.classifier import Classifier
from wekalike.options.codecs import INTEGER
from wekalike.scheme.base import Scheme

_MOST_BYTES = 16 * 2**20
_JAVA_MAGIC = b"\xac\xed"
_ROOT_CLASS, _STRING, _FILE = "weka.experiment.Experiment", "java.lang.String", "java.io.File"
_PROPERTY_NODE = "weka.experiment.PropertyNode"
_LIST_OF_SCHEMES = ["splitEvaluator", "classifier"]


def read_setup(path: PathLike) -> Setup:
    with Path(path).open("rb") as stream:
        content = stream.read(_MOST_BYTES + 1)
    try:
        return parse_setup(content)
    except (OptionError, LimitError) as error:
        raise type(error)(f"{path}: {error}") from None


def parse_setup(content: bytes) -> Setup:
    if content.startswith(_JAVA_MAGIC):
        raise OptionError("This setup is in Java's own format. Save it as XML in the Experimenter.")
    if len(content) > _MOST_BYTES:
        raise LimitError(f"A setup may have up to {_MOST_BYTES >> 20} MB.")
    root = parse_objects(content)
    if root.java_class != _ROOT_CLASS:
        raise OptionError(f"This is not a saved {_ROOT_CLASS}, but {root.java_class!r}.")
    saved_producer, saved_listener = root["resultProducer"], root["resultListener"]
    producer, evaluator = parse_producer(saved_producer.java_class, _options(saved_producer))
    listener = parse_listener(saved_listener.java_class, _options(saved_listener))
    return Setup(
        data_files=tuple(item.text for item in root.items_of("datasets")),
        first_run=_integer(root["runLower"]),
        last_run=_integer(root["runUpper"]),
        producer=producer,
        evaluator=evaluator,
        listener=listener.replace(file=saved_listener.text_of("outputFile") or listener.file),
        listed_schemes=_listed_schemes(root) if _is_true(root, "usePropertyIterator") else (),
        data_changes_first=_is_true(root, "advanceDataSetFirst", default="true"),
        class_is_first=_is_true(root, "classFirst"),
        notes=root.text_of("notes"),
    )


def write_setup(setup: Setup, path: PathLike) -> None:
    write_text(path, setup_text(setup))


def setup_text(setup: Setup) -> str:
    words = producer_words(setup.producer, setup.evaluator)
    root = XmlObject("__root__", _ROOT_CLASS).add(
        XmlObject("datasets", "javax.swing.DefaultListModel").add_items(_FILE, setup.data_files),
        XmlObject("runLower", "int", str(setup.first_run)),
        XmlObject("runUpper", "int", str(setup.last_run)),
        _saved("resultProducer", setup.producer, words),
        _saved("resultListener", setup.listener).add(
            XmlObject("outputFile", _FILE, setup.listener.file)
        ),
        XmlObject("usePropertyIterator", "boolean", str(bool(setup.listed_schemes)).lower()),
        XmlObject("advanceDataSetFirst", "boolean", str(setup.data_changes_first).lower()),
        XmlObject("classFirst", "java.lang.Boolean", str(setup.class_is_first).lower()),
        XmlObject("notes", _STRING, setup.notes),
    )
    if setup.listed_schemes:
        root.add(*_saved_list_of_schemes(setup))
    return objects_text(root)


def _listed_schemes(root: XmlObject) -> tuple[Classifier, ...]:
    varied = [node.text_of("property").strip() for node in root.items_of("propertyPath")]
    if varied != _LIST_OF_SCHEMES:
        raise OptionError(
            f"The setup varies {'/'.join(varied)!r}, and wekalike can vary only the classifier."
        )
    items = root.items_of("propertyArray")
    if not items:
        raise OptionError("The setup's list of schemes is empty.")
    return tuple(Classifier.from_spec([item.java_class, *_options(item)]) for item in items)


def _options(saved: XmlObject) -> list[str]:
    return [item.text for item in saved.items_of("options")]


def _integer(saved: XmlObject) -> int:
    try:
        return int(INTEGER.convert(INTEGER.parse(saved.text.strip())))
    except OptionError as error:
        raise OptionError(f"{saved.name}: {error}.") from None


def _is_true(parent: XmlObject, name: str, default: str = "false") -> bool:
    return parent.text_of(name, default).strip().lower() == "true"


def _saved(name: str, scheme: Scheme, words: list[str] | None = None) -> XmlObject:
    options = XmlObject("options", _STRING, is_array=True)
    return XmlObject(name, scheme.full_name()).add(
        options.add_items(_STRING, scheme.options() if words is None else words)
    )


def _saved_list_of_schemes(setup: Setup) -> tuple[XmlObject, XmlObject]:
    schemes = XmlObject("propertyArray", "weka.classifiers.Classifier", is_array=True)
    schemes.add(*(_saved(str(at), scheme) for at, scheme in enumerate(setup.listed_schemes)))
    path = XmlObject("propertyPath", _PROPERTY_NODE, is_array=True)
    chain = (setup.producer, setup.evaluator, setup.evaluator.classifier)
    for level, name in enumerate(_LIST_OF_SCHEMES):
        node = XmlObject(str(level), _PROPERTY_NODE).add(
            _saved("value", chain[level + 1]),
            XmlObject("parentClass", _STRING, chain[level].full_name()),
            XmlObject("property", _STRING, name),
        )
        path.add(node)
    return schemes, path
