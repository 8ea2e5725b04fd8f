"""Each player has a sheet of his own, and what is secret is on no other."""

import math
import re
from dataclasses import replace

import pytest

from etherflyer.battle.model import Turn
from etherflyer.printing.options import PAPERS, PrintOptions
from etherflyer.service.pictures import deployment_map
from etherflyer.service.printing import render_aid
from tests.printing.as_a_player import set_up
from tests.printing.battles import six_a_side
from tests.printing.measuring import images, text_of

PLAYERS = {"Ann": "A1 A2 A3", "Bob": "A4 A5 A6", "Cy": "B1 B2 B3", "Di": "B4 B5 B6"}


def evening(**changes):
    """Four players, with changes to any ship by its id."""
    whose = {ship: name for name, ships in PLAYERS.items() for ship in ships.split()}
    battle = six_a_side()
    ships = (replace(one, player=whose[one.id], **changes.get(one.id, {})) for one in battle.ships)
    return replace(battle, ships=tuple(ships), balance=None)


def sheets(battle, aid="pack", **options):
    return text_of(render_aid(aid, battle, PrintOptions(**options)))


def sheet_of(name, texts):
    """By the list on the first sheet."""
    return int(re.search(rf"(\d+) {name}, \w+ .*?for {name} only", texts[0])[1]) - 1


AMBUSH = evening(B5={"at": (31, 17), "heading": 50, "speed": 9, "arrives": 3})
ANOTHER = evening(B5={"at": (160, 101), "heading": 200, "speed": 2, "arrives": 7})


@pytest.mark.parametrize("paper", PAPERS)
def test_the_pack_says_which_sheet_has_a_players_orders_tracks_and_log(paper):
    texts = sheets(AMBUSH, paper=paper)
    assert sum("Speed log" in text for text in texts) == len(PLAYERS)
    for name, ships in PLAYERS.items():
        text = texts[sheet_of(name, texts)]
        assert (
            text.startswith(name)
            and "· With " in text
            and "Orders for" in text
            and text.count("HULK") == 3
        )
        assert re.findall(r"\b[AB]\d\b", text.partition("Speed log")[2]) == ships.split()


@pytest.mark.parametrize(("turns", "options"), [(0, {}), (0, {"by_post": True}), (2, {})])
def test_two_games_that_differ_in_a_secret_differ_only_on_its_players_sheets(turns, options):
    one, other = (
        render_aid("pack", replace(battle, turns=(Turn(),) * turns), PrintOptions(**options))
        for battle in (AMBUSH, ANOTHER)
    )
    pages = zip(text_of(one), text_of(other), images(one, 1.5), images(other, 1.5), strict=True)
    differing = [a for a, b, left, right in pages if a != b or left.tobytes() != right.tobytes()]
    assert differing and all(text.startswith("Di, Russia") for text in differing)


def test_the_map_and_the_report_keep_the_secret_too():
    played = (replace(battle, turns=(Turn(),), turn_limit=None) for battle in (AMBUSH, ANOTHER))
    assert len({render_aid("report", battle) for battle in played}) == 1
    assert deployment_map(AMBUSH) == deployment_map(ANOTHER)
    assert deployment_map(AMBUSH, secrets=True) != deployment_map(ANOTHER, secrets=True)


def test_an_arrival_is_on_its_players_turn_track_and_on_an_umpires():
    marked = "1 2 3 arrive 4 5 6 7 8 9 10 11 12 last"
    texts, umpires = sheets(AMBUSH), sheets(AMBUSH, secrets=True)
    assert [n for n, text in enumerate(texts) if marked in text] == [sheet_of("Di", texts)]
    assert "1 2 3 4 5 6 7 8 9 10 11 12 last" in next(one for one in texts if "Turn track" in one)
    assert marked in next(text for text in umpires if "Turn track" in text)
    assert "B5, turn 3" in umpires[1] and "for an umpire only" in umpires[0]


def test_the_table_is_set_from_the_shared_sheet_and_the_players_own():
    headings = {"A1": 17, "A2": 45, "A3": -100.5, "B1": 359, "B2": 270}
    odd = {ship: {"heading": heading} for ship, heading in headings.items()}
    battle = evening(**odd, A4={"at": (2.04, 3), "heading": 222}, B5={"heading": 50, "arrives": 3})
    texts = sheets(battle)
    shared, own = (set_up(texts[n], battle.table) for n in (1, sheet_of("Di", texts)))
    assert list(own) == ["B5"] and "B5" not in shared and "°" not in texts[1]
    for ship in battle.ships:
        at, heading, speed = (shared | own)[ship.id]
        assert math.dist(at, ship.at) < 0.08 and speed == ship.speed
        assert abs((heading - ship.heading + 180) % 360 - 180) < 1


def test_only_a_game_by_post_has_columns_for_plots():
    assert not any("first second" in text for text in sheets(AMBUSH, "orders"))
    by_post = " ".join(sheets(AMBUSH, "orders", by_post=True))
    assert by_post.count("speed first second") == 12


def test_loans_and_stand_ins_are_told_to_all_and_to_their_player():
    texts = sheets(
        evening(A1={"owner": "Ann"}, A2={"owner": "Di"}, B1={"model": "Gloire, class I"})
    )
    assert "A2 is lent by Di." in texts[0] and "B1 is played by Gloire, class I." in texts[0]
    assert "(A2): lent by Di." in texts[sheet_of("Ann", texts)] and "lent by Ann" not in texts[0]
    assert "(B1): played by Gloire" in texts[sheet_of("Cy", texts)]


def test_one_players_sheet_is_reprinted():
    first, *rest = sheets(AMBUSH, "orders", players=("bob",))
    assert first.startswith("Bob, Britain") and not any("Speed log" in text for text in rest)
