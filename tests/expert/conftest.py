import pytest

from tests.expert.sample import FILES


@pytest.fixture
def root(write, monkeypatch):
    """The sample project, as the current folder."""
    folder = write(FILES)
    monkeypatch.chdir(folder)
    return folder
