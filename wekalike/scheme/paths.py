"""The files that a scheme's options name, at any depth."""

from collections.abc import Iterator
from typing import TypeVar

from wekalike.files import declare_files
from wekalike.guard import FileUse
from wekalike.options.codecs import FILE, OutputCodec
from wekalike.scheme.base import Scheme

SchemeT = TypeVar("SchemeT", bound=Scheme)


def declare_options(*schemes: Scheme | None) -> None:
    """Refuse, before any work, an output that cannot be written or would replace another file."""
    declare_files(use for scheme in schemes if scheme for use in file_uses(scheme))


def output_files(scheme: Scheme) -> set[str]:
    """The files that fitting the scheme writes."""
    own = {getattr(scheme, keyword) for keyword in _output_keywords(type(scheme))}
    return {path for path in own if path}.union(*map(output_files, scheme.parts()))


def without_output_files(scheme: SchemeT) -> SchemeT:
    """The scheme for a fit, such as that of a fold, whose files the user did not ask for."""
    if not output_files(scheme):
        return scheme
    unset = dict.fromkeys(_output_keywords(type(scheme)))
    return scheme.replace(**unset).with_parts(without_output_files)


def _output_keywords(kind: type[Scheme]) -> list[str]:
    declared = kind.declared_options()
    return [
        each.keyword for each in declared if each.optional and isinstance(each.codec, OutputCodec)
    ]


def file_uses(scheme: Scheme) -> Iterator[FileUse]:
    labels = {bound.flag: scheme.option_label(bound) for bound in scheme.declared_options()}
    for bound in scheme.declared_options():
        if bound.codec.placeholder != FILE.placeholder:
            continue
        value, label = getattr(scheme, bound.keyword), labels[bound.flag]
        for path in filter(None, value if bound.repeats else [value]):
            if isinstance(bound.codec, OutputCodec):
                yield FileUse(
                    path, label, is_output=True, replaces=labels.get(bound.codec.replaces)
                )
            else:
                yield FileUse(path, label)
    for part in scheme.parts():
        yield from file_uses(part)
