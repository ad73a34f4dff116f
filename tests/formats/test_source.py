import codecs
import gzip
import io
import os

import pytest

from wekalike import limits
from wekalike.errors import DataError, OptionError
from wekalike.formats import read_arff, read_data, set_default_encoding, source

ARFF = "@relation r\r\n@attribute größe string\r\n@data\r\nJosé\r\n'a\\\r\nb'\r\n"
CSV = 'größe\r\nJosé\r\n"a\r\nb"\r\n'
BOTH = pytest.mark.parametrize(("name", "text"), [("data.arff", ARFF), ("data.csv", CSV)])


def assert_is_sample(data):
    assert data.header.names == ("größe",)
    assert (data.pools.get(0) or data.header.attributes[0].labels) == ("José", "a\nb")


@BOTH
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(read, name, text, encoding):
    assert_is_sample(read(f"\ufeff{text}".encode(encoding), name))
    assert_is_sample(read(f"\ufeff{text}".encode(encoding), name, encoding="latin-1"))


@BOTH
def test_other_encodings_must_be_named(read, refusal, name, text):
    assert "--encoding latin-1" in refusal(text.encode("latin-1"), name)
    assert "--encoding utf-16" in refusal(text.encode("utf-16-be"), name)
    assert "not valid ascii" in refusal(text, name, encoding="ascii")
    assert_is_sample(read(text.encode("latin-1"), name, encoding="latin-1"))
    set_default_encoding("utf-16-be")
    try:
        assert_is_sample(read(text.encode("utf-16-be"), name))
    finally:
        set_default_encoding(None)
    assert_is_sample(read(text, name))


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_unknown_encodings_are_refused(encoding):
    with pytest.raises(OptionError, match=encoding):
        set_default_encoding(encoding)


def test_comments_may_hold_any_bytes(read):
    assert_is_sample(read(b"% Jos\xe9\n" + ARFF.encode().replace(b"string", b"string % \xff")))


@BOTH
@pytest.mark.parametrize("size", range(3, 12))
def test_chunks_may_end_anywhere(read, refusal, monkeypatch, name, text, size):
    monkeypatch.setattr(source, "CHUNK_BYTES", size)
    assert_is_sample(read(codecs.BOM_UTF8 + text.encode(), name))
    assert_is_sample(read(text.encode("utf-16"), name))
    assert f"line {text.count(chr(10)) + 1}:" in refusal(text + "x,y", name)


@BOTH
def test_gzip(read, refusal, name, text):
    packed = gzip.compress(text.encode())
    assert_is_sample(read(packed, f"{name.upper()}.gz"))
    assert_is_sample(read(packed, name))
    assert "cut short" in refusal(packed[:-9], f"{name}.gz")
    assert "damaged" in refusal(packed[:-8] + bytes(8), f"{name}.gz")
    assert "damaged" in refusal(packed[:10] + b"\xff" * 40, f"{name}.gz")


@BOTH
def test_limits(refusal, monkeypatch, name, text):
    monkeypatch.setattr(source, "CHUNK_BYTES", 100)
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(limits, "MAX_DECOMPRESSED_BYTES", 5000)
    assert "longer than 1,000 bytes" in refusal(text + "x" * 2000, name)
    assert "longer than 1,000 bytes" in refusal(text + '"' + "x\\\n" * 2000, name)
    assert "more than 5,000 bytes" in refusal(gzip.compress(text.encode() + b"x\n" * 9000), name)


def test_a_small_file_of_endless_repeats_is_refused_early(read, refusal, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 10_000)
    assert "unpack it first" in refusal(gzip.compress(ARFF.encode() + b"\n" * 10**7))
    varied = "".join(f"% {number}\n" for number in range(10_000))
    assert_is_sample(read(gzip.compress((ARFF + varied).encode())))


@pytest.mark.parametrize("name", ["data.arff", "data.csv", "data.libsvm", "data.names"])
def test_files_without_data(refusal, tmp_path, name):
    assert "is empty" in refusal(b"", name)
    assert "binary" in refusal(b"PK\x03\x04\x14\x00\x06\x00", name)
    (tmp_path / f"folder{name}").mkdir()
    with pytest.raises(DataError, match="is a folder"):
        read_data(tmp_path / f"folder{name}")
    with pytest.raises(DataError, match=f"no file .*Did you mean {name}"):
        read_data(tmp_path / f"d{name}")


def test_the_name_must_tell_the_format(refusal):
    assert ".arff, .csv" in refusal(ARFF, "data.txt")


def test_streams_are_arff():
    assert_is_sample(read_arff(io.BytesIO(ARFF.encode()), "<stdin>"))
    with pytest.raises(DataError, match="<stdin>, line 1"):
        read_arff(io.BytesIO(CSV.encode()), "<stdin>")


@pytest.mark.parametrize("text", ["@relation r\n@attribute a real\n@data\n1\n2\n", "a\n1\n2\n"])
@pytest.mark.posix
def test_a_pipe_needs_no_ending_to_its_name(text):
    reading, writing = os.pipe()
    os.write(writing, text.encode())
    os.close(writing)
    try:
        assert read_data(f"/dev/fd/{reading}").values.tolist() == [[1], [2]]
    finally:
        os.close(reading)
