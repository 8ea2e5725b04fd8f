import math
from dataclasses import replace
from pathlib import Path

import pytest

from etherflyer import api
from etherflyer.battle.model import LogEntry
from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.referee.live.table_game import TableGame
from etherflyer.rules.measure import EDGES, at_most
from etherflyer.service.refereeing import referee_file

FIXTURE = Path(__file__).parents[2] / "files/battle/fixtures/format-2-table-every-key.toml"
FLEETS = """
on_table = true
turn_limit = 3
ship = [
    { id = "A1", side = "Red", class = 3, at = [20, 20], speed = 3 },
    { id = "B1", side = "Blue", class = 4, at = [40, 20], speed = 12 },
]
"""


def volley(hits, ship="A1", target="B1"):
    return LogEntry(0, "fire", ship, target=target, arc="broadside", hits=hits)


def revealed():
    return TableGame.start(api.parse_battle(FLEETS)).write({"B1": 16}).write({"A1": 3})


@pytest.mark.parametrize("name", ["starter", "convoy", "cutting-out", "ambush", "salvage"])
def test_a_game_copied_into_the_books_has_the_score_that_it_had_on_the_screen(name):
    game = api.start_game(battle := api.load_battle(name), seed=5)
    while not game.over:
        game = game.advised()
    books = TableGame.start(replace(battle, on_table=True))
    for turn, state in zip(game.turns, game.states[1:], strict=True):
        flyers = {one.ship.id: one for one in turn.flyers.values()}
        for late in set(books.unwritten) - set(flyers):
            books = books.enter(LogEntry(0, "wait", late))
        books = books.write({ship: flyers[ship].speed for ship in books.unwritten})
        attacks = [*turn.shots, *turn.boardings]
        for one in sorted(attacks, key=lambda one: (one.phase, list(flyers).index(one.ship))):
            told = {"kind": "board", "captured": getattr(one, "captured", None)}
            told = {"kind": "fire", "arc": one.arc, "hits": one.hits} if one in turn.shots else told
            books = books.enter(LogEntry(0, ship=one.ship, target=one.target, **told))
        for ship in (ship for ship, one in flyers.items() if one.edge >= 0):
            books = books.enter(LogEntry(0, "leave", ship, edge=EDGES[flyers[ship].edge]))
        books = books.end_turn(
            [
                [s for s, one in flyers.items() if at_most(math.dist(one.base.at, at), radius)]
                for at, radius in battle.marks
            ]
        )
        assert [now.damage for now in books.states[-1].ships] == [n.damage for n in state.ships]
    assert books.over
    assert (
        api.play_battle(api.parse_battle(battle_text(books.battle))).standing
        == game.ruling.standing
    )


def test_what_the_rules_forbid_is_refused():
    with pytest.raises(InputError, match=r"0 to 6.*rule 5"):
        TableGame.start(api.parse_battle(FLEETS)).write({"A1": 7})
    game = revealed()
    assert [one.ship.id for one in game.turns[-1].flyers.values()] == ["A1", "B1"]
    with pytest.raises(InputError, match="already fired"):
        game.enter(volley(None)).enter(volley(None))
    with pytest.raises(InputError, match="speed 0"):
        game.enter(LogEntry(0, "board", "A1", target="B1"))
    for entry in (
        volley(-1),
        volley(1, target="Z9"),
        LogEntry(0, "end"),
        LogEntry(0, "leave", "A1"),
    ):
        with pytest.raises(InputError):
            game.enter(entry)


def test_a_correction_reaches_later_turns_and_leaves_the_slip_in_the_log():
    game = revealed().enter(volley(1)).end_turn([]).write({"A1": 3, "B1": 20})
    game = game.enter(volley(2, "B1", "A1")).end_turn([])
    place = next(n for n, one in enumerate(game.battle.log) if one.kind == "fire")
    mended = game.correct(place, volley(8), "Red")
    assert [(one.hits, one.struck) for one in mended.battle.log[place : place + 2]] == [
        (1, True),
        (8, False),
    ]
    assert [now.damage for now in mended.states[-1].ships] == [0, 8]
    (doubt,) = api.play_battle(mended.battle).notices
    assert "B1 is a hulk" in doubt.message
    assert mended.correct(place + 1, volley(1)).states == game.states


def test_a_turn_is_reopened_only_until_the_next_is_revealed():
    game = revealed().end_turn([]).write({"A1": 5})
    end = next(n for n, one in enumerate(game.battle.log) if one.kind == "end")
    assert game.correct(end, None).enter(volley(2)).end_turn([]).unwritten == ("A1", "B1")
    with pytest.raises(InputError):
        game.write({"B1": 16}).correct(end, None)
    with pytest.raises(InputError):
        game.correct(end + 1, LogEntry(0, "speed", speed=4))  # it is still secret


def test_the_stored_game_keeps_its_score_and_is_refereed_and_printed():
    battle = api.load_battle(FIXTURE)
    assert api.play_battle(battle).standing.score == {"Red": 15, "Blue": 2}
    ruled = referee_file(FIXTURE, every_turn=True)
    assert ruled.data()["ships"][0]["at"] is None and ruled.data()["shots"][0]["range"] is None
    assert "Shot: A1 at B1: broadside, 8 dice, 3 hits." in ruled.told()[1]
    for aid in ("report", "pack"):
        assert api.render_aid(aid, battle).startswith(b"%PDF")
    with pytest.raises(InputError, match="real table"):
        api.start_game(battle)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("on_table = true", "", "Add `on_table = true`"),
        ('arc = "broadside"', "", "needs `arc`"),
        ('target = "B1"', 'target = "Z9"', "no vessel"),
        ('kind = "reveal"', 'kind = "end"', "must come after"),
        ("mark = 1", "mark = 2", "no mark 2"),
    ],
)
def test_a_slip_in_a_log_is_named(old, new, told):
    with pytest.raises(InputError, match=told):
        api.parse_battle(FIXTURE.read_text("utf-8").replace(old, new, 1))
