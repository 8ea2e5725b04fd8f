"""Whose model a vessel is, and which model plays it."""

from dataclasses import replace

from etherflyer import api
from etherflyer.api import Battle, Ship
from etherflyer.battle.fingerprint import fingerprint

PLAIN = Battle((Ship(3, "A1", "Ox", "A", player="Ann"), Ship(3, "B1", "Fox", "B", player="Bob")))


def with_first(**keys):
    return replace(PLAIN, ships=(replace(PLAIN.ships[0], **keys), PLAIN.ships[1]))


def test_the_keys_need_format_2_and_do_not_touch_play():
    assert api.battle_text(PLAIN).startswith("format = 1")
    for battle in (with_first(owner="club"), with_first(model="Ajax, class II")):
        assert api.battle_text(battle).startswith("format = 2")
        assert fingerprint(battle) == fingerprint(PLAIN)


def test_the_briefing_says_which_model_plays_what_and_who_lent_it():
    told = api.briefing_markdown(with_first(owner="Bob", model="Ajax, class II"))
    assert "played by Ajax, class II; lent by Bob" in told
    for owner in ("ann", "club", None):
        assert "lent by" not in api.briefing_markdown(with_first(owner=owner))
