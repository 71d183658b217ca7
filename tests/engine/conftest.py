import pytest

from cardkit.engine import registry


@pytest.fixture(autouse=True)
def forget_new_games():
    """Other tests go through every registered game."""
    games, spellings = dict(registry.GAMES), dict(registry._SPELLINGS)
    yield
    for table, before in ((registry.GAMES, games), (registry._SPELLINGS, spellings)):
        table.clear()
        table.update(before)
