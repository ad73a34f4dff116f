"""The base of everything that has a name and options."""

import dataclasses
import functools
import inspect
import types
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, Self, dataclass_transform

from wekalike.errors import OptionError
from wekalike.options import codecs
from wekalike.options.option import BoundOption, Option
from wekalike.options.words import join_options, split_options
from wekalike.scheme.documentation import Docstring, Signature
from wekalike.scheme.names import full_name_of

_PLAIN_CODECS = {bool: codecs.SWITCH, int: codecs.INTEGER, float: codecs.REAL, str: codecs.TEXT}
_DECLARED: dict[type, dict[str, BoundOption]] = {}


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Scheme:
    """Frozen options. Each subclass is a keyword-only dataclass whose fields are `Option`s.

    Options print in the order of declaration, a class's own before those that it inherits.
    Rules across options go in `__post_init__`, which runs after each has been checked alone.
    """

    __dataclass_fields__: typing.ClassVar[dict[str, dataclasses.Field[Any]]]
    __signature__ = Signature()

    def __init_subclass__(cls) -> None:
        written = cls.__doc__ or ""
        cls.__doc__ = cls.__name__  # Without one, `dataclass` would ask for the signature now.
        dataclasses.dataclass(frozen=True, kw_only=True, init=False, repr=False)(cls)
        cls.__doc__ = Docstring(written)  # type: ignore[assignment]

    if not typing.TYPE_CHECKING:  # Type checkers derive each subclass's signature themselves.

        def __init__(self, **values: Any) -> None:
            from wekalike.scheme.parsing import checked_values

            self.__dict__.update(checked_values(type(self), values))
            self.__post_init__()

    def __post_init__(self) -> None:
        """Raise `OptionError` if options contradict each other."""

    def __repr__(self) -> str:
        changed = (
            f"{bound.keyword}={getattr(self, bound.keyword)!r}"
            for bound in self.declared_options()
            if getattr(self, bound.keyword) != bound.default
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def __str__(self) -> str:
        return self.spec().rstrip()

    @classmethod
    def full_name(cls) -> str:
        """The name in option strings, such as `weka.classifiers.trees.J48`."""
        return full_name_of(cls)

    @classmethod
    def declared_options(cls) -> tuple[BoundOption, ...]:
        return tuple(cls.options_by_keyword().values())

    @classmethod
    def options_by_keyword(cls) -> Mapping[str, BoundOption]:
        if cls not in _DECLARED:
            _DECLARED[cls] = _bind_all(cls)
        return _DECLARED[cls]

    @classmethod
    def option_label(cls, bound: BoundOption) -> str:
        """What messages call an option, for users of the command line and of Python alike."""
        return f"{cls.__name__} {bound.flag} ({bound.keyword})"

    @classmethod
    def from_options(cls, options: str | Iterable[str]) -> Self:
        """Build from flags: `J48.from_options("-M 5 -U")`."""
        from wekalike.scheme.parsing import parse_options

        return parse_options(cls, split_options(options) if isinstance(options, str) else options)

    @classmethod
    def from_spec(cls, spec: str | Iterable[str]) -> Self:
        """Build a scheme of this kind from a name and flags: `Classifier.from_spec("J48 -U")`."""
        from wekalike.discovery.registry import find

        words = split_options(spec) if isinstance(spec, str) else list(spec)
        if not words:
            raise OptionError("A scheme's name is missing.")
        return find(words[0], cls).from_options(words[1:])

    def options(self) -> list[str]:
        """The canonical option words, as WEKA prints them."""
        words: list[str] = []
        tail: list[str] = []
        for bound in self.declared_options():
            own_words = bound.words(self)
            words += own_words
            if own_words and bound.option.takes_tail:
                tail = getattr(self, bound.keyword).options()
        return [*words, "--", *tail] if tail else words

    def spec(self) -> str:
        """The full name, a space (even with no options), and the joined options."""
        return f"{self.full_name()} {join_options(self.options())}"

    def parts(self) -> Iterator["Scheme"]:
        """The schemes that this one's own options hold."""
        for bound in self.declared_options():
            value = getattr(self, bound.keyword)
            values = value if bound.repeats else [value]
            yield from (part for part in values if isinstance(part, Scheme))

    def with_parts(self, change: Callable[[Any], "Scheme"]) -> Self:
        """A copy in which each of `parts()` has gone through `change`."""

        def changed(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(changed, value))
            return change(value) if isinstance(value, Scheme) else value

        return self.replace(
            **{key: changed(getattr(self, key)) for key in self.options_by_keyword()}
        )

    def replace(self, **changes: Any) -> Self:
        """A copy with other values for some options."""
        from wekalike.scheme.parsing import checked_changes

        scheme = object.__new__(type(self))
        scheme.__dict__.update({name: getattr(self, name) for name in self.__dataclass_fields__})
        scheme.__dict__.update(checked_changes(type(self), changes))
        scheme.__post_init__()
        return scheme

    @property
    def seedable(self) -> bool:
        """Whether an ensemble gives each copy a seed: true if an option is named `seed`."""
        return "seed" in self.__dataclass_fields__

    def with_seed(self, seed: int) -> Self:
        """The copy that an ensemble trains, whatever seed this one has."""
        return self.replace(seed=seed)

    def with_seed_unless_chosen(self, seed: int) -> Self:
        """The copy that a wrapper trains. A seed other than the default is the user's choice."""
        if not self.seedable or vars(self)["seed"] != self.options_by_keyword()["seed"].default:
            return self
        return self.replace(seed=vars(self.with_seed(seed))["seed"])

    def with_default_seed(self) -> Self:
        return self.with_seed(self.options_by_keyword()["seed"].default) if self.seedable else self


def default_scheme(spec: str) -> Any:
    """A default for an option that holds a scheme, imported only if it is used."""
    return dataclasses.field(default_factory=functools.partial(_scheme_from_spec, spec))


@functools.cache
def _scheme_from_spec(spec: str) -> Scheme:
    return Scheme.from_spec(spec)


def _bind_all(cls: type[Scheme]) -> dict[str, BoundOption]:
    fields = {field.name: field for field in dataclasses.fields(cls)} if cls is not Scheme else {}
    declared: dict[str, BoundOption] = {}
    for owner in cls.__mro__[: cls.__mro__.index(Scheme)]:
        for keyword, annotation in inspect.get_annotations(owner, eval_str=True).items():
            if keyword in fields and keyword not in declared:
                declared[keyword] = _bind(cls, fields[keyword], annotation)
    flags = [bound.flag for bound in declared.values()]
    if repeated := {flag for flag in flags if flags.count(flag) > 1}:
        raise TypeError(f"{cls.__name__} declares {min(repeated)} twice.")
    return declared


def _bind(cls: type, field: dataclasses.Field[Any], annotation: Any) -> BoundOption:
    where = f"{cls.__name__}.{field.name}"
    is_annotated = typing.get_origin(annotation) is Annotated
    value_type, *marks = typing.get_args(annotation) if is_annotated else (annotation,)
    option = next((mark for mark in marks if isinstance(mark, Option)), None)
    if option is None:
        raise TypeError(f'{where} must be a ClassVar, or Annotated[..., Option("-X", "help")].')
    optional = typing.get_origin(value_type) in (typing.Union, types.UnionType)
    if optional:
        value_type = typing.get_args(value_type)[0]
    repeats = typing.get_origin(value_type) is tuple
    if repeats:
        value_type = typing.get_args(value_type)[0]
    codec = option.codec or _codec_for(value_type, where)
    if codec is codecs.SWITCH and field.default is not False:
        raise TypeError(f"{where} must default to False, since a flag can only switch it on.")
    return BoundOption(field.name, option, codec, value_type, repeats, optional, field)


def _codec_for(value_type: Any, where: str) -> codecs.Codec:
    if typing.get_origin(value_type) is Literal:
        return codecs.choice_codec(typing.get_args(value_type))
    if value_type in _PLAIN_CODECS:
        return _PLAIN_CODECS[value_type]
    if isinstance(value_type, type) and issubclass(value_type, Scheme):
        return _scheme_codec(value_type)
    raise TypeError(f"{where} has the type {value_type}, so its Option needs a codec.")


def _scheme_codec(kind: type[Scheme]) -> codecs.Codec:
    def convert(value: Any) -> Scheme:
        scheme = kind.from_spec(value) if isinstance(value, str) else value
        if not isinstance(scheme, kind):
            raise OptionError(f"{value!r} is not a {kind.__name__} object or an option string")
        return scheme

    return codecs.Codec("SCHEME", kind.from_spec, convert, lambda scheme: scheme.spec())
