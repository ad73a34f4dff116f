"""The files that a scheme's options name, at any depth."""

from collections.abc import Iterator

from wekalike.files import declare_files
from wekalike.guard import FileUse
from wekalike.scheme.base import Scheme
from wekalike.scheme.codecs import FILE, OutputCodec


def declare_options(*schemes: Scheme | None) -> None:
    """Refuse, before any work, an output that cannot be written or would replace another file."""
    declare_files(use for scheme in schemes if scheme for use in _file_uses(scheme))


def _file_uses(scheme: Scheme) -> Iterator[FileUse]:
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
        yield from _file_uses(part)
