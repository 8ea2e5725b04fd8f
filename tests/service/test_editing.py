"""An edit changes what was edited, and leaves a player's comments and turns."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from etherflyer import api
from etherflyer.battle.fingerprint import current_balance
from etherflyer.service.editing import drafted, open_draft, save_copy, save_draft
from etherflyer.service.folder import Changed
from tests.web.battles import SKIRMISH

TESTS = Path(__file__).parents[1]
TURN = '\n# Sent on Monday.\n[[turn]]\n[[turn.order]]\nship = "A1"\nplot = "R 4 | 6"  # bold\n'
UNSAID = """\
# No ids, places or worths.

[[Ship]]
Name = "Ceres" # ours
side = "Red"
class = 2

# Theirs.
[[Ship]]
side = "Blue"
class = "iii"
[[Ship]]
side = "Blue"
class = 4
[[objective]]
kind = "damage"  # the usual
[[objective]]
kind = "capture"
ships = [
  "Ceres",  # the prize
]"""
IN_BRACES = """\
table.width = 150  # five feet
table.depth = 100
ship = [  # all of them
  { class = 1, side = "Red", at = [20, 20], name = "No # comment" },  # slow
  { class = 5, side = "Blue", at = [60, 60] },
]
"""
TEXTS = {
    "plain": SKIRMISH,
    "CRLF": SKIRMISH.replace("\n", "\r\n"),
    "unsaid": UNSAID,
    "in braces": IN_BRACES,
    "measured": (TESTS / "released/format-1/convoy.toml").read_text("utf-8"),
}


def opened(folder, text):
    (folder.root / "a.toml").write_bytes(text.encode())
    found = open_draft(folder, "a.toml")
    return found["draft"], found["version"]


def saved_text(folder):
    return (folder.root / "a.toml").read_bytes().decode()


def edit_at_random(draft, rng):
    ships, aims = draft["ship"], draft["objective"]
    ship, n = rng.choice(ships), rng.randrange(1000)
    match rng.randrange(9):
        case 0:
            ship.update(at=[rng.randint(5, 85), f"{rng.randint(5, 85)}.5"], heading=15 * n % 360)
        case 1:
            ship["name"] = rng.choice(['The "Hash" # 1', "Ærø", "x" * 150])
        case 2:
            new = {"id": f"N{n}", "class": "IV", "side": ship["side"], "at": [n % 80, 3]}
            ships.insert(rng.randint(0, len(ships)), new)
        case 3:
            ships.remove(ship)
        case 4:
            aims.insert(rng.randint(0, len(aims)), {"kind": "damage", "per_hit": "2"})
        case 5 if aims:
            aims.remove(rng.choice(aims))
        case 6 if aims:
            rng.choice(aims)["points"] = n
        case 7:
            rng.choice(draft["side"])["handicap"] = n
        case _:
            draft.update(title=f"Take {n}", turn_limit=9, table={"width": 200, "depth": 130})


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_any_edits_read_back_and_keep_every_comment(folder, text):
    notes = re.findall(r'(?m)(?:^|  |" )(# [^\r\n"]*)\r?$', text)
    saves = 0
    for seed in range(25):
        draft, seen = opened(folder, text)
        rng, wanted = Random(seed), None
        for _ in range(rng.randint(1, 3)):
            if draft["ship"]:
                edit_at_random(draft, rng)
        with suppress(api.InputError):
            wanted = drafted(folder.battle("a.toml"), draft)
        if wanted:
            save_draft(folder, "a.toml", draft, seen)
            assert folder.battle("a.toml") == wanted, seed
            assert [note for note in notes if note not in saved_text(folder)] == [], seed
            assert ("\r" in text) == ("\n" not in saved_text(folder).replace("\r\n", ""))
            saves += 1
    assert saves > 12


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_saving_no_change_changes_no_byte(folder, text):
    save_draft(folder, "a.toml", *opened(folder, text))
    assert saved_text(folder) == text


def test_only_what_was_changed_is_written_and_turns_stay_last(folder):
    draft, seen = opened(folder, SKIRMISH + TURN)
    draft["ship"][0]["at"] = [50, 30]
    draft["objective"].append({"kind": "capture", "points": 5})
    save_draft(folder, "a.toml", draft, seen)
    added = '\n[[objective]]\nkind = "capture"\npoints = 5\n'
    assert saved_text(folder) == SKIRMISH.replace("[60, 30]", "[50, 30]") + added + TURN


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda ships: ships[0].update(speed=12, **{"class": "I"}), "turn 1.*illegal"),
        (lambda ships: ships[0].update(id="A9"), "turns that have been played"),
    ],
)
def test_an_edit_that_would_spoil_the_turns_played_is_refused(folder, change, said):
    draft, seen = opened(folder, SKIRMISH + TURN)
    change(draft["ship"])
    with pytest.raises(api.InputError, match=said):
        save_draft(folder, "a.toml", draft, seen)
    assert saved_text(folder) == SKIRMISH + TURN


def test_a_change_that_was_not_seen_is_never_overwritten(folder):
    draft, seen = opened(folder, SKIRMISH)
    (folder.root / "a.toml").write_bytes((SKIRMISH + TURN).encode())
    with pytest.raises(Changed):
        save_draft(folder, "a.toml", draft | {"title": "Mine"}, seen)
    assert saved_text(folder) == SKIRMISH + TURN
    (folder.root / "a.toml").unlink()
    mine = save_copy(folder, "a.toml", draft | {"title": "Mine"}, seen)
    assert folder.text(mine) == SKIRMISH.replace('"Skirmish"', '"Mine"')


@pytest.mark.parametrize("fingerprint", [True, False])
def test_a_balance_outlasts_a_new_title_but_not_a_new_set_up(folder, fingerprint):
    text = TEXTS["measured"] if fingerprint else re.sub(r"(?m)^of = .*\n", "", TEXTS["measured"])
    for change, stands in (({"title": "Renamed"}, True), ({"turn_limit": 3}, False)):
        draft, seen = opened(folder, text)
        save_draft(folder, "a.toml", draft | change, seen)
        battle = folder.battle("a.toml")
        assert bool(current_balance(battle)) == bool(battle.command) == stands
