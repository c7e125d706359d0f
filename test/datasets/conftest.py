import pytest

from intent_recognition.datasets.reading import read_dataset
from intent_recognition.errors import DataError


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Write a file and read it. Paths are relative, so that origins are short."""
    monkeypatch.chdir(tmp_path)

    def write_and_read(name, content, language=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_dataset([path.relative_to(tmp_path)], language)

    return write_and_read


@pytest.fixture
def pairs(read):
    return lambda *arguments: [(example.text, example.intent) for example in read(*arguments).examples]


@pytest.fixture
def refusal(read):
    def message(*arguments):
        with pytest.raises(DataError) as caught:
            read(*arguments)
        return str(caught.value)

    return message
