import pytest

from wekalike.errors import WekalikeError
from wekalike.formats import read_data


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read the file."""

    def save_and_read(content, name="data.arff", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_data(path, **options)

    return save_and_read


@pytest.fixture
def refusal(read):
    """The message with which a file is refused."""

    def message(content, name="data.arff", **options):
        with pytest.raises(WekalikeError) as caught:
            read(content, name, **options)
        assert name in str(caught.value)
        return str(caught.value)

    return message
