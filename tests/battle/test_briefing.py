"""The briefing says what the scoring does, and nobody's text becomes markup or code."""

import math
import re
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from etherflyer.battle.briefing import briefing
from etherflyer.battle.model import Balance, Battle, Objective, Ship, Side, SideBalance, Table
from etherflyer.battle.score import draw_margin, standing
from etherflyer.battle.state import opening_state
from etherflyer.battle.wording import facing, from_edges
from etherflyer.errors import InputError
from etherflyer.files.templates import read_templates
from etherflyer.rules.measure import EAST
from etherflyer.rules.scoring import KINDS
from etherflyer.service.generating import briefing_markdown
from etherflyer.words import templates as briefing_templates
from tests.printing.as_a_player import by_tape

SHIPS = (
    Ship(2, "A1", "Nile", "Red", at=(30, 20), heading=30, speed=6),
    Ship(3, "A2", "Tub", "Red", civilian=True, at=(40, 20)),
    Ship(3, "B1", "Sfax", "Blue", at=(150, 110), heading=180, arrives=3),
)
BATTLE = Battle(SHIPS, "Trial", 8, Table(180, 120))
NOT_WHOLE = (Side("Red", handicap=0.5),)  # so that objectives are told at length


def section(battle, key, side=None, templates=None):
    sections = briefing(battle, read_templates(templates)).sections
    return next(each for each in sections if (each.key, each.side) == (key, side))


def text(battle, key, side=None):
    found = section(battle, key, side)
    return " ".join(found.paragraphs + found.bullets)


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        (Objective("damage", share=1.5), "worth 1.5 times its points: score that in proportion"),
        (Objective("damage", share=0.125), "worth 0.125 times its points"),
        (Objective("damage", wins_at=1), "win outright when 1 of the enemy's vessels is a hulk"),
        (Objective("capture", share=0.5, points=2), "score half its points plus 2 VP"),
        (Objective("capture", ships=("A2",), points=9), "taken back only as a hulk"),
        (Objective("rout", share=0.5), "in proportion to the hull that it has left"),
        (
            Objective("leave", ships=("A1", "A2"), points=7, edge="west", wins_at=2),
            "when all of them",
        ),
        (Objective("protect", ships=("A2",), points=4), "If Tub (A2) ends the game with hull left"),
        (Objective("hold", points=3, at=(170, 60), radius=12), "10 cm from east and 60 cm from"),
    ],
)
def test_each_objective_is_told_to_its_own_side_alone(objective, words):
    battle = replace(BATTLE, objectives=(replace(objective, side="Red"),), side_notes=NOT_WHOLE)
    assert words in text(battle, "orders", "Red")
    assert section(battle, "orders", "Blue").bullets == ()


RACE = Objective("leave", "Red", ("A2",), points=7, edge="north", wins_at=1)


@pytest.mark.parametrize(
    ("objective", "scores", "wins"),
    [
        (
            RACE,
            "Tub (A2) is worth 7 VP if it leaves by the north",
            "Tub (A2) has left by the north",
        ),
        (Objective("damage", "Red", share=2, wins_at=1), "yours is worth twice", "is a hulk"),
        (Objective("capture", "Red", ("B1",), points=5, wins_at=1), "5 VP if taken", "been taken"),
        (Objective("rout", "Red", share=1, wins_at=1), "if it flees the table", "has fled"),
        (Objective("hold", "Red", points=3, at=(9, 9), radius=5, wins_at=4), "3 VP", "4 turns"),
        (Objective("damage", None, ("B1",), points=6, wins_at=1), "6 VP", "Sfax (B1) is a hulk"),
    ],
)
def test_a_side_is_told_how_its_enemy_scores_and_wins(objective, scores, wins):
    battle = replace(BATTLE, objectives=(objective,), side_notes=NOT_WHOLE)
    scoring, winning = section(battle, "enemies", "Blue").bullets
    assert "To Red, " in scoring and scores in scoring
    assert winning.startswith("The game is won outright by Red") and wins in winning
    assert section(battle, "victory").bullets == (winning,)
    assert section(battle, "enemies", "Red").bullets == ()
    assert "after turn 8, or sooner on an outright win" in text(battle, "enemies", "Red")


OBJECTIVES = st.builds(
    lambda kind, side, ships, points, wins_at: Objective(
        kind,
        side,
        None if kind == "hold" else ships,
        points=points,
        edge="east" if kind == "leave" else None,
        at=(9, 9) if kind == "hold" else None,
        wins_at=None if kind == "protect" else wins_at,
    ),
    st.sampled_from(KINDS),
    st.sampled_from([None, "Red", "Blue", "Green"]),
    st.sampled_from([None, ("A1",), ("A2", "B1")]),
    st.sampled_from([0, 7]),
    st.sampled_from([None, 1]),
)


@seed(1889)
@given(OBJECTIVES)
def test_whatever_one_side_is_promised_every_other_is_told(objective):
    ships = (*SHIPS, Ship(3, "C1", "Elbe", "Green", at=(90, 60)))
    told = briefing(replace(BATTLE, ships=ships, objectives=(objective,))).sections
    said = {(each.key, each.side): " ".join(each.paragraphs + each.bullets) for each in told}
    for side, other in permutations(("Red", "Blue", "Green"), 2):
        orders, warning = said["orders", side], said["enemies", other]
        assert "7 VP" not in orders or "7 VP" in warning or "as you do" in warning
        if "win outright" in orders:
            assert re.search(rf"outright by (any enemy|(\w+ or )?{side})", warning)
            assert re.search(rf"outright by (any side|[\w, ]*{side})", said["victory", None])


def test_the_credit_for_hull_and_the_endings_are_told_in_any_wording(tmp_path):
    for name in ("victory", "orders", "objective-leave"):
        (tmp_path / f"{name}.j2").write_text("Ours\n\nPlay well.")
    battle = replace(BATTLE, objectives=(*BATTLE.scoring, RACE))
    told = briefing_markdown(battle, tmp_path)
    assert "earlier shot takes the last" in told and "its own vessel scores for its enemies" in told
    assert told.count("won outright by Red") == 2


def test_a_second_reward_for_the_same_vessels_is_called_extra():
    bounty = Objective("damage", ships=("B1",), points=6)
    alone, both = (replace(BATTLE, objectives=(*base, bounty)) for base in ((), BATTLE.scoring))
    assert "Sfax (B1) is worth 6 VP: score" in text(alone, "orders", "Red")
    assert "Sfax (B1) is worth 6 VP extra" in text(both, "orders", "Red")


def test_the_figure_promised_is_the_figure_scored():
    errand = Objective("leave", "Red", ("A2",), share=1.5, points=2, edge="east")
    battle = replace(BATTLE, objectives=(errand,))
    state = opening_state(battle)
    gone = replace(state.ships[1], status="left", edge=EAST)
    score = standing(battle, replace(state, ships=(state.ships[0], gone, state.ships[2]))).score
    assert f"score {round(score['Red'], 2):g} VP" in text(battle, "orders", "Red")


def test_the_endings_margin_and_handicap_are_given():
    battle = replace(BATTLE, side_notes=(Side("Blue", handicap=2.5),))
    victory = text(battle, "victory")
    assert "after turn 8" in victory and "fought out" in victory and "outright" not in victory
    assert f"less than {draw_margin(battle):g} VP is a draw" in victory
    assert "start with 2.5 victory points" in text(battle, "orders", "Blue")


def test_flight_is_divided_among_several_rivals():
    battle = replace(BATTLE, ships=(*SHIPS, Ship(3, "C1", "Elbe", "Green", at=(90, 60))))
    assert "divided by 2" in text(battle, "orders", "Red")
    assert "shares the win" in text(battle, "victory")


def test_places_are_measured_from_the_nearer_edges():
    nile, tub, sfax = next(
        each.rows for each in briefing(BATTLE, secrets=True).sections if each.key == "set-up"
    )
    place = ("30 cm from west", "20 cm from south", "at the north edge, 88 cm from west")
    assert nile == ("Nile (A1)", "II", *place, "6", "") and tub[1::3] == ("III civ.", "due north")
    assert sfax == (
        "Sfax (B1)",
        "III",
        "30 cm from east",
        "10 cm from north",
        "due south",
        "0",
        "turn 3",
    )


def test_the_briefing_keeps_an_arrival_secret_unless_it_is_asked_not_to():
    moved = replace(SHIPS[2], at=(99, 77), heading=10, speed=5, arrives=4)
    other = replace(BATTLE, ships=(*SHIPS[:2], moved))
    assert briefing_markdown(other) == briefing_markdown(BATTLE)
    assert "Keep Sfax (B1) off the table" in briefing_markdown(BATTLE)
    assert "turn 4" in briefing_markdown(other, secrets=True)


@seed(1889)
@settings(max_examples=400)
@given(
    st.floats(0, 1),
    st.floats(0, 1),
    st.floats(-720, 720),
    st.sampled_from([None, Table(180, 120), Table(91.44, 300)]),
)
def test_a_tape_finds_any_place_to_a_millimetre_and_any_heading_to_a_degree(x, y, heading, table):
    at = (x * table.width, y * table.depth) if table else (x * 200 - 100, y * 200 - 100)
    found = by_tape(*from_edges(at, table), facing(at, heading, table), table=table)
    assert math.dist(found[0], at) < 0.08 and abs((found[1] - heading + 180) % 360 - 180) < 1


def test_balance_is_given_only_when_measured():
    assert "has not been measured" in text(BATTLE, "balance")
    sides = tuple(SideBalance(name, 0.5, 0.512, 0.49, 0.53, 0.44, 0.58) for name in ("Red", "Blue"))
    battle = replace(BATTLE, balance=Balance(4000, 1, 0.05, 7.5, 2, sides, ("too many draws.",)))
    told = text(battle, "balance")
    assert "Computer captains" in told and "4,000" in told and "Too many draws." in told
    assert section(battle, "balance").rows[0][2:] == ("51.2%", "49.0% to 53.0%", "44.0%", "58.0%")


def test_a_bare_fleet_has_a_briefing():
    assert "no turn limit" in briefing_markdown(Battle((Ship(5, "A1", "", ""),)))
    assert section(Battle((Ship(5, "A1", "Gnat", "Red"),)), "forces", "Red").rows[0][1] == "Gnat"


@pytest.mark.parametrize(
    "name",
    [
        *("<b>R&D", "![x](y.png)", "a | b", "*x* _y_ `z` ~~w~~", "{{ 7 * 7 }}", "&amp; \\"),
        *("# x", "- x", "---", "1. x", "1889. A year", "1889.", "> x", "x\n\n# y", "[a]: b"),
    ],
)
def test_a_name_is_text_in_markdown(name):
    def parsed(word):
        ships = (replace(SHIPS[0], name=word, side=word, design=word), *SHIPS[1:])
        battle = replace(BATTLE, ships=ships, title=word, situation=" ".join(word.split()))
        return MarkdownIt("js-default", {"html": True}).parse(briefing_markdown(battle))

    def shape(tokens):
        return [(token.type, [child.type for child in token.children or ()]) for token in tokens]

    tokens = parsed(name)
    assert shape(tokens) == shape(parsed("Nile"))
    assert tokens[1].children[0].content == " ".join(name.split())


def test_a_folder_replaces_only_the_templates_that_it_has(tmp_path):
    (tmp_path / "length.j2").write_text("Time\n\n{{ turn_limit }} turns, {{ title | upper }}.")
    found = section(BATTLE, "length", templates=tmp_path)
    assert (found.heading, found.paragraphs) == ("Time", ("8 turns, TRIAL.",))
    assert section(BATTLE, "victory", templates=tmp_path) == section(BATTLE, "victory")
    (tmp_path / "vicotry.j2").write_text("")
    with pytest.raises(InputError, match="Did you mean `victory"):
        briefing(BATTLE, read_templates(tmp_path))


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("{% include 'situation.j2' %}", "not allowed"),
        ("{% import 'situation.j2' as other %}", "not allowed"),
        ("{% macro again() %}{% endmacro %}", "not allowed"),
        ("{% set twice = title %}", "not allowed"),
        ("{{ title.center(10000000000) }}", "not allowed"),
        ("{{ title * 10000000000 }}", "not allowed"),
        ("{{ title | center(10000000000) }}", "no filter"),
        ("{{ title.__class__ }}", "unsafe"),
        ("{{ lipsum }}", "undefined"),
        ("{{ title | upper(1) }}", "argument"),
        ("{% for a in turn_limit %}{% endfor %}", "not iterable"),
        ("{% if title %}", "line 1"),
        ("{{ " + "(" * 3000 + " }}", "too deep"),
        ("{% for a in sides %}" * 15 + "{% endfor %}" * 15, "loops run"),
        ("{% for a in sides %}" * 5 + "x" * 9000 + "{% endfor %}" * 5, "writes more"),
        ("x" * 30_000, "at most"),
    ],
    ids=lambda value: value[:30],
)
def test_a_template_cannot_call_read_or_run_on(tmp_path, monkeypatch, template, words):
    monkeypatch.setattr(briefing_templates, "LONGEST_LOOP_SECONDS", 0.2)
    (tmp_path / "length.j2").write_text(template)
    with pytest.raises(InputError, match=words) as refusal:
        briefing(BATTLE, read_templates(tmp_path))
    assert "length.j2" in str(refusal.value)
