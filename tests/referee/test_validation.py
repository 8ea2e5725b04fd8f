"""Every command, and the API, has one answer for a file."""

from pathlib import Path

import pytest

from etherflyer import api
from etherflyer.errors import InputError, InputWarning

DUEL = """\
turn_limit = 6
table = { width = 120, depth = 90 }

[[ship]]
name = "Queen of the May"
side = "Austria"
class = 3
at = [60, 30]

[[ship]]
side = "Japan"
class = 3
at = [60, 55]
"""
THIRD = '[[ship]]\nclass = 4\nside = "{}"\nat = [{}, 30]\n'.format
ORDER = '[[turn]]\n[[turn.order]]\nship = "{}"\nplot = "{}"\n'.format
COMMANDS = [
    ("referee",),
    ("referee", "--roll"),
    ("advise",),
    ("advise", "--append"),
    ("playtest",),
    ("rebalance",),
    ("print", "cards"),
    ("print", "pack"),
    ("fleet", "--from"),
    ("generate", "--against"),
]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (DUEL + THIRD("Japan", 300), "line 17, ship 3: `at`: it starts off the 120 x 90 table"),
        (DUEL + THIRD("Japan", 61), "ship 3: `at`: its base overlaps that of A1"),
        (DUEL + THIRD("Autsria", 20), "ship 3: `side`: did you mean `Austria`?"),
        (DUEL + ORDER("A1", "fire Z9"), "line 17, turn 1, order 1 (A1): `plot`: There is no ship"),
        (DUEL + ORDER("A1", "3 X"), "`plot`: Cannot read the plot at character 3"),
        ("table = {width = 9, depth = 9}\n[[ship]]\nclass = 1", "deployment cannot fit"),
        (DUEL + "[unfinished]\nturn = 1\n[[unfinished.order]]\nship = 'A1'\nspeed = 9", "too fast"),
    ],
    ids=["off-table", "overlap", "side", "target", "plot", "no-room", "unfinished"],
)
def test_all_refuse_in_the_same_words(etherflyer, text, said):
    Path("game.toml").write_text(text)
    with pytest.raises(InputError) as refusal:
        api.parse_battle(text, "game.toml")
    assert said in str(refusal.value)
    for command in COMMANDS:
        outcome = etherflyer(*command, "game.toml")
        assert (command, outcome.status, outcome.err) == (command, 2, f"{refusal.value}\n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[ship]]\nclass = 1\nheading = 90", "`heading`: this has no effect without `at`"),
        (DUEL + "arrives = 7", "`arrives`: it never arrives"),
        (DUEL + "[[objective]]\nkind = 'rout'\npoints = 0", "it is worth nothing"),
        (DUEL + "[[objective]]\nkind = 'damage'\nwins_at = 2", "never reached, with 1 to count"),
        (DUEL + "[[objective]]\nkind = 'hold'\nat = [9, 9]\nradius = 9\nwins_at = 7", "in 6 turns"),
        (DUEL + ORDER("A1", "|") + "hits = 3", "it fires no shot, so `hits = 3` has no effect"),
        (DUEL + THIRD("Japan", 300) + ORDER("B2", "|"), "it starts off the"),
        ("dice_seed = 5\n" + DUEL + THIRD("Japan", 200) + ORDER("A1", "0 |"), "it starts off the"),
        (DUEL + THIRD("Japon", 20) + ORDER("C1", "|"), "did you mean `Japan`?"),
    ],
    ids=lambda text: text[-20:],
)
def test_what_has_no_effect_gets_a_notice(etherflyer, text, said):
    Path("game.toml").write_text(text)
    with pytest.warns(InputWarning) as notices:
        api.parse_battle(text)
    assert [said in str(notice.message) for notice in notices] == [True]
    for command in (("referee",), ("print", "cards")):
        outcome = etherflyer(*command, "game.toml")
        assert (outcome.status, (outcome.out + outcome.err).count(said)) == (0, 1)


@pytest.mark.parametrize(
    ("one", "other", "slip"),
    [
        ("France", "Frnace", True),
        ("Martians", "Martian", True),
        ("Royal Navy", "Royal Navvy", True),
        ("Russia", "Prussia", False),
        ("Austria", "Australia", False),
        ("Fleet A", "Fleet B", False),
        ("Red1", "Red2", False),
        ("Squadron II", "Squadron III", False),
    ],
)
def test_which_sides_are_taken_for_slips(one, other, slip):
    tables = {"ship": [{"class": 1, "side": side} for side in (one, other)]}
    if slip:
        with pytest.raises(InputError, match=f"did you mean `{one}`"):
            api.parse_battle(tables)
        tables["side"] = [{"name": one}, {"name": other}]
    assert len(api.parse_battle(tables).sides) == 2


@pytest.mark.parametrize(
    "target", ["'queen  of THE may'", "Queen of the May", "at queen of the may,", "on a1;"]
)
def test_a_target_is_named_as_an_order_names_its_ship(target):
    ruling = api.play_battle(api.parse_battle(DUEL + ORDER("B1", f"fire {target} |")))
    assert [(shot.ship, shot.target) for shot in ruling.shots] == [("B1", "A1")]


@pytest.mark.parametrize("label", ["at", "A,1", "x;"])
def test_an_id_that_looks_like_notation_is_still_a_target(label):
    text = DUEL.replace("name = ", f"id = '{label}'\nname = ") + ORDER("B1", f"fire {label} 0 |")
    assert api.play_battle(api.parse_battle(text)).shots[0].target == label


def test_house_rules_from_elsewhere_are_held_against_the_battle(etherflyer):
    Path("game.toml").write_text(DUEL + THIRD("Japan", 64))
    Path("club.toml").write_text("[rules]\nbase_mm = 50\n[weather]\nwind = 3\n")
    outcome = etherflyer("referee", "game.toml", "--rules", "club.toml")
    assert outcome.status == 2
    assert "club.toml, line 3: `weather`: this is not used" in outcome.err
    assert "game.toml under club.toml, line 17, ship 3: `at`: its base overlaps" in outcome.err


def test_own_fire_scores_for_the_enemies():
    ships = DUEL + THIRD("Austria", 70) + THIRD("Spain", 20)
    battle = api.parse_battle(ships + ORDER("A2", "fire A1") + "hits = 8")
    half = battle.ships[0].cost() / 2
    assert api.play_battle(battle).standing.score == {
        "Austria": 0,
        "Japan": half / 2,
        "Spain": half / 2,
    }
