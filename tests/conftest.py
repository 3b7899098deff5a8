import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def foresay_home(tmp_path, monkeypatch):
    """No test may touch the real history."""
    home = tmp_path / "foresay-home"
    monkeypatch.setenv("FORESAY_HOME", str(home))
    return home
