import pytest

from foresay import Predictor


@pytest.fixture
def predictor():
    return Predictor.load()


@pytest.fixture
def ghost(predictor):
    """The ghost's text at the ▮, or at the end."""

    def at_cursor(text, threshold=None):
        before, _, after = text.partition("▮")
        return predictor.suggest(before, after, threshold).text

    return at_cursor
