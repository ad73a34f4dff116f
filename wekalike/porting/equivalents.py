"""A WEKA call as a short wekalike command, and as a line of Python."""

import ast
import keyword
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from wekalike.discovery.registry import find
from wekalike.errors import OptionError
from wekalike.harness.filtering import FilterRun
from wekalike.harness.options import DEFAULT_FOLDS, ClassifierRun, Mode
from wekalike.harness.request import Request
from wekalike.learners.filter import Filter
from wekalike.options.words import join_options
from wekalike.porting.variables import UNKNOWN
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of
from wekalike.selection.command import SelectionRun

if TYPE_CHECKING:
    from wekalike.clustering.options import ClustererRun

_FULL_NAME = re.compile(r"(?<![\w./])weka(?:\.[a-z]\w*)+\.[A-Z]\w*")
_STRING = re.compile(r"""(['"])(?:(?!\1)[^\\]|\\.)*\1""")


def short_command(words: list[str], quote: Callable[[str], str]) -> str:
    name, *options = _shortened(words)
    return " ".join(map(quote, ["wekalike", name.lstrip("."), *options]))


def classifier_python(request: Request) -> str:
    run = request.run
    if run.load_file:
        model = f"wekalike.load_model({_literal(run.load_file)})"
        return _use_model(run, model, f"wekalike.read_data({_literal(str(run.test_file))})")
    scheme = _constructor(request.scheme(), request.scheme_words)
    data = _reading(str(run.training_file), run.class_position)
    if run.save_file:
        return f"wekalike.save_model({scheme}.fit({data}), {_literal(run.save_file)})"
    if run.graph:
        return f"{scheme}.fit({data}).graph()"
    if run.mode is Mode.CROSS_VALIDATION:
        settings = f"folds={run.folds or DEFAULT_FOLDS}, seed={run.seed}"
        return f"wekalike.cross_validate({scheme}, {data}, {settings})"
    if run.mode is Mode.SPLIT:
        seed = None if run.preserve_order else run.seed
        return f"wekalike.evaluate_split({scheme}, {data}, {run.split_percentage}, seed={seed})"
    test = f"wekalike.read_data({_literal(run.test_file)})" if run.test_file else data
    return _use_model(run, f"{scheme}.fit({data})", test)


def filter_python(run: FilterRun, scheme: Filter, words: list[str]) -> str:
    data = _reading(run.input, run.class_position) if run.input else "data"
    fitting = f"{_constructor(scheme, words)}.fit({data})"
    if run.second_input:
        second = f"fitted.transform({_reading(run.second_input, run.class_position)})"
        return f"fitted, first = {fitting}; second = {second}"
    filtered = f"{fitting}[1]"
    if run.load_file:
        filtered = f"wekalike.load_model({_literal(run.load_file)}).transform({data})"
    return f"wekalike.write_data({filtered}, {_literal(run.output)})" if run.output else filtered


def clusterer_python(run: "ClustererRun", scheme: Scheme, words: list[str]) -> str:
    data = _reading(str(run.training_file), run.target)
    model = f"{_constructor(scheme, words)}.fit({data})"
    if run.load_file:
        model = f"wekalike.load_model({_literal(run.load_file)})"
    elif run.save_file:
        return f"wekalike.save_model({model}, {_literal(run.save_file)})"
    rows = _reading(run.test_file, None) if run.test_file else data
    return f"{model}.{'evaluate' if run.listed is None else 'predict'}({rows})"


def selection_python(run: SelectionRun, evaluator: Scheme, words: list[str]) -> str:
    data = _reading(run.input, run.class_position) if run.input else "data"
    search, no_class = _constructor(run.search, run.search.options()), not run.has_class
    return (
        f"{search}.select({_constructor(evaluator, words)}, {data}{', has_class=False' * no_class})"
    )


def with_variables(python: str | None) -> str | None:
    """The line with an f-string for each string that holds one of the script's variables."""
    if python is None:
        return None
    return _STRING.sub(lambda match: _literal(ast.literal_eval(match[0])), python)


def _shortened(words: list[str]) -> list[str]:
    return [_FULL_NAME.sub(lambda match: _shortest_name(match[0]), word) for word in words]


def _shortest_name(full_name: str) -> str:
    parts = full_name.split(".")
    if parts[:2] == ["weka", "experiment"]:
        return parts[-1]
    for start in range(len(parts) - 1, 0, -1):
        try:
            if find(name := ".".join(parts[start:]), Scheme).full_name() == full_name:
                return name
        except OptionError:
            continue
    return full_name


def _constructor(scheme: Scheme, words: list[str]) -> str:
    kind = kind_of(type(scheme)).base.__name__
    spec = join_options(_shortened([scheme.full_name(), *words]))
    return f"wekalike.{kind}.from_spec({_literal(spec)})"


def _use_model(run: ClassifierRun, model: str, data: str) -> str:
    if run.lists_predictions:
        return f"{model}.predict_labels({data})"
    return f"wekalike.evaluate({model}, {data})"


def _reading(path: str, class_word: str | None) -> str:
    data = f"wekalike.read_data({_literal(path)})"
    if class_word in (None, "0"):
        return data
    position = {"first": "0", "last": "-1", "-1": "-1"}.get(class_word.lower())
    if position is None:
        position = str(int(class_word) - 1) if class_word.isdecimal() else _literal(class_word)
    return f"{data}.with_class({position})"


def _literal(text: str) -> str:
    """A Python string; the script's variables become fields of an f-string."""
    if not UNKNOWN.search(text):
        return repr(text)
    fields = UNKNOWN.sub(_field, text.replace("{", "{{").replace("}", "}}"))
    return f"f{fields!r}"


def _field(match: re.Match[str]) -> str:
    """A Python name for the variable, such as `arg1` for `$1`."""
    name = match[1]
    if not name.isidentifier():
        name = f"arg{name}" if name.isdecimal() else "arguments"
    return "{" + name + "_" * keyword.iskeyword(name) + "}"
