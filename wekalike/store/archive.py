"""The container of a model file: its version, its checksum, and what else a file might be."""

import contextlib
import gzip
import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from wekalike import __version__
from wekalike.errors import LimitError, ModelFileError
from wekalike.limits import MAX_DECOMPRESSED_BYTES, MAX_JAVA_MODEL_BYTES, require_memory

FORMAT_VERSION = 1

_MANIFEST, _DOCUMENT, _ARRAYS = "wekalike.json", "model.json", "arrays.bin"
_ZIP_MAGIC, _GZIP_MAGIC, _JAVA_MAGIC = b"PK", b"\x1f\x8b", b"\xac\xed"
_DAMAGED = "The model file is cut off or damaged. Copy it again, or train the model again."
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, OverflowError)


def write_archive(
    stream: BinaryIO, document: Any, arrays: Sequence[bytes | memoryview], scheme: str = ""
) -> None:
    text = json.dumps(document, separators=(",", ":")).encode()
    manifest = {
        "format": FORMAT_VERSION,
        "written_by": f"wekalike {__version__}",
        "scheme": scheme,
        "sha256": _checksum([text, *arrays]),
    }
    entries = {_MANIFEST: [json.dumps(manifest).encode()], _DOCUMENT: [text], _ARRAYS: arrays}
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, pieces in entries.items():
            # Entries opened by name are dated 1980, so equal models give equal files.
            with archive.open(name, "w", force_zip64=name == _ARRAYS) as entry:
                entry.writelines(pieces)


def read_archive(content: bytes) -> tuple[Any, bytes]:
    """The document and the bytes of the arrays."""
    with _opened(content) as (archive, manifest):
        text, arrays = archive.read(_DOCUMENT), archive.read(_ARRAYS)
        if manifest["sha256"] != _checksum([text, arrays]):
            raise ModelFileError("The model file was altered after it was saved. Train it again.")
        return json.loads(text), arrays


def java_stream(content: bytes) -> bytes | None:
    """The unpacked content, if it is what Java's serialisation writes."""
    if not content.startswith(_GZIP_MAGIC):
        return content if content.startswith(_JAVA_MAGIC) else None
    try:
        with gzip.open(io.BytesIO(content)) as stream:
            is_java = stream.read(len(_JAVA_MAGIC)) == _JAVA_MAGIC
            return _JAVA_MAGIC + stream.read(MAX_JAVA_MODEL_BYTES) if is_java else None
    except _UNREADABLE:
        raise ModelFileError(_DAMAGED) from None


def scheme_name(content: bytes) -> str:
    """The full name of the model's scheme. It is "" in files of 0.1.0, which hold classifiers."""
    with _opened(content) as (_, manifest):
        return str(manifest.get("scheme", ""))


@contextlib.contextmanager
def _opened(content: bytes) -> Iterator[tuple[zipfile.ZipFile, Any]]:
    try:
        unpacked = _gunzipped(content) if content.startswith(_GZIP_MAGIC) else content
        _check_magic(unpacked)
        with zipfile.ZipFile(io.BytesIO(unpacked)) as archive:
            yield archive, _manifest(archive)
    except (ModelFileError, LimitError):
        raise
    except (*_UNREADABLE, KeyError, TypeError, ValueError):
        raise ModelFileError(_DAMAGED) from None


def _check_magic(content: bytes) -> None:
    if not content.startswith(_ZIP_MAGIC):
        raise ModelFileError("This is not a wekalike model. Models are written with -d.")


def _manifest(archive: zipfile.ZipFile) -> Any:
    if _MANIFEST not in archive.namelist():
        raise ModelFileError("This zip file is damaged, or is not a wekalike model.")
    if any(entry.compress_type not in (0, zipfile.ZIP_DEFLATED) for entry in archive.filelist):
        raise ModelFileError(_DAMAGED)
    _check_size(sum(entry.file_size for entry in archive.filelist))
    manifest = json.loads(archive.read(_MANIFEST))
    if manifest["format"] > FORMAT_VERSION:
        raise ModelFileError(
            f"This model is from a newer wekalike (format {manifest['format']}; this version "
            f"reads up to {FORMAT_VERSION}). Upgrade wekalike."
        )
    return manifest


def _gunzipped(content: bytes) -> bytes:
    unpacked = io.BytesIO()
    with gzip.open(io.BytesIO(content)) as stream:
        while piece := stream.read(2**24):
            _check_size(unpacked.tell() + unpacked.write(piece))
    return unpacked.getvalue()


def _check_size(size: int) -> None:
    if size > MAX_DECOMPRESSED_BYTES:
        raise LimitError(f"The model file unpacks to over {MAX_DECOMPRESSED_BYTES >> 30} GB.")
    require_memory(size, "Unpacking the model file")


def _checksum(pieces: Iterable[bytes | memoryview]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()
