import pytest

from foresay.sources import history
from foresay.store import Store, index


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def early_archive(monkeypatch):
    """All but the last few texts go to the archive, so that a small store has an index."""
    for module in (history, index):
        monkeypatch.setattr(module, "INDEXED_CHARACTERS", 200)


@pytest.fixture
def stored(store):
    """Gives the stored texts, oldest first."""
    return lambda: [entry.text for entry in store.entries()]


@pytest.fixture
def on_disk(foresay_home):
    """Gives every byte in the data folder."""
    return lambda: b"".join(path.read_bytes() for path in sorted(foresay_home.iterdir()))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home folder with no other tool's history or settings in it."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GIT_CONFIG_GLOBAL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(home)
    return home
