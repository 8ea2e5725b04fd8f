"""Numbers as a player reads them."""

import pytest

from etherflyer.words.figures import cm, duration


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(45, "45 minutes"), (60, "1 hour"), (90, "1 hour 30 minutes"), (135, "2 hours 15 minutes")],
)
def test_a_games_length_is_in_hours_and_minutes(minutes, words):
    assert duration(minutes) == words


@pytest.mark.parametrize(
    ("length", "words"),
    [(30, "30 cm"), (14.583, "14.58 cm"), (30.004, "30.004 cm"), (0.002, "0.002 cm")],
)
def test_a_length_that_just_misses_never_looks_whole(length, words):
    assert cm(length) == words
