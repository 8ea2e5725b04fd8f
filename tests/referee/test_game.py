"""Properties of whole battles, on the seeded random ones that the benchmark also uses."""

import math
import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from etherflyer import api
from etherflyer.battle.model import Battle, Order, Ship, Turn
from etherflyer.errors import InputError
from etherflyer.referee.game import play_battle, state_after
from etherflyer.referee.notation import Plot, cut, format_plot, joined, parse_plot
from etherflyer.referee.validation import parse_battle
from tests.referee import plain_referee as plain
from tests.referee.scrums import disagreements, scrum

SEEDS = range(60)
data = cache(scrum)


@cache
def battle(seed):
    return parse_battle(data(seed), "scrum")


def verdict(ruling):
    return (
        [one[:4] for one in ruling.violations + ruling.notices],
        [(one.ship, one.target, one.arc, one.dice) for one in ruling.shots],
        [(one.speed, one.damage, one.status) for one in ruling.state.ships],
    )


def with_plots(battle, change):
    def changed(order):
        return replace(order, plot=change(order)) if order.plot else order

    return replace(
        battle, turns=tuple(Turn(tuple(map(changed, one.orders))) for one in battle.turns)
    )


def assert_same_when_moved(battle, place, heading, plot=lambda order: order.plot, **changes):
    ships = [replace(one, at=place(*one.at), heading=heading(one.heading)) for one in battle.ships]
    moved = replace(with_plots(battle, plot), ships=tuple(ships), **changes)
    ours, theirs = play_battle(battle), play_battle(moved)
    assert verdict(ours) == verdict(theirs)
    for one, other in zip(ours.state.ships, theirs.state.ships, strict=True):
        assert place(*one.at) == pytest.approx(other.at, abs=1e-6)


def test_the_plain_referee_agrees():
    assert [found for seed in SEEDS for found in disagreements(data(seed))] == []
    rulings = [play_battle(battle(seed)) for seed in SEEDS]
    codes = {one.code for ruling in rulings for one in ruling.violations + ruling.notices}
    assert {"baulked", "collision", "stopped", "left-table", "out-of-range"} <= codes
    assert sum(ruling.legal for ruling in rulings) > 10


def test_it_agrees_under_house_rules_and_among_terrain():
    battles = [scrum(seed, expanded=True) for seed in range(40)]
    assert [found for one in battles for found in disagreements(one)] == []
    rulings = [play_battle(parse_battle(one, "scrum")) for one in battles]
    findings = [one for ruling in rulings for one in ruling.violations + ruling.notices]
    assert {"baulked", "collision", "stopped"} <= {
        one.code for one in findings if "rock" in (one.other or "")
    }
    assert {"no-line-of-fire", "too-many-hits"} <= {one.code for one in findings}
    assert any(shot.cloud for ruling in rulings for shot in ruling.shots)


def test_turning_a_battle_changes_no_verdict():
    for seed in SEEDS:
        degrees = 17.3 * seed
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        assert_same_when_moved(
            replace(battle(seed), table=None),
            lambda x, y, sin=sin, cos=cos: (x * cos + y * sin, y * cos - x * sin),
            lambda heading, degrees=degrees: heading + degrees,
        )


def test_mirroring_a_battle_changes_no_verdict():
    for seed in SEEDS:
        width = battle(seed).table.width if battle(seed).table else 0
        assert_same_when_moved(
            battle(seed),
            lambda x, y, width=width: (width - x, y),
            lambda heading: -heading,
            lambda order: order.plot.translate(str.maketrans("LR", "RL")),
        )


def test_shifting_a_battle_changes_no_verdict():
    for seed in SEEDS:
        edgeless = replace(battle(seed), table=None)
        assert_same_when_moved(edgeless, lambda x, y: (x + 9876.54, y - 321.09), float)


def test_the_two_spellings_agree():
    def marked(order):
        return format_plot(cut(parse_plot(order.plot), order.speed))

    def tight(order):
        first, second = parse_plot(order.plot)
        # Only the mark can put an action at the start of the second phase.
        if re.search(r"\| (fire|board)", order.plot) or ".0008" in order.plot:
            return order.plot
        return re.sub(r"([LR]) ", r"\1", format_plot(Plot(joined(first + second)))).lower()

    for seed in SEEDS:
        full = with_plots(battle(seed), marked)
        if (ours := play_battle(full)).legal:
            theirs = play_battle(with_plots(full, tight))
            assert verdict(ours) == verdict(theirs)
            for one, other in zip(ours.state.ships, theirs.state.ships, strict=True):
                assert one.at == pytest.approx(other.at, abs=0.002)


def test_no_turn_leaves_bases_overlapping():
    for seed in SEEDS:
        for state in play_battle(battle(seed)).states:
            bases = [
                {"at": now.at, "heading": now.heading, "across": ship.base_cm()}
                for ship, now in zip(battle(seed).ships, state.ships, strict=True)
                if now.status in ("active", "hulk")
            ]
            for one, other in combinations(bases, 2):
                assert not plain.struck(one, one["at"], 0, 0, [other])


def test_moves_join_the_states():
    for seed in SEEDS:
        ruling = play_battle(battle(seed))
        at = {ship.id: ship.at for ship in ruling.battle.ships}
        for move in ruling.moves:
            assert move.path[0] == move.start.at == at[move.ship]
            assert bool(move.unflown) == bool(move.stopped_by)
            at[move.ship] = move.path[-1]
        assert list(at.values()) == [now.at for now in ruling.state.ships]


def pair(*turns, **changes):
    ships = (Ship(3, "A1", "Ajax", "A", at=(0, 0)), Ship(5, "B1", "Bee", "B", at=(20, 0)))
    return Battle(ships, turns=tuple(Turn(orders) for orders in turns), **changes)


def test_hits_are_credited_in_the_order_fired():
    two = pair((Order("C1", 0, "fire B1", 1), Order("A1", 0, "fire B1", 5)))
    three = replace(two, ships=(*two.ships, Ship(3, "C1", "Cato", "C", at=(40, 0))))
    assert play_battle(three).state.ships[1].shot_by == (1, 0, 1)


def test_hits_without_dice_do_nothing():
    game = pair((Order("B1", 0, "fire A1", 3),))
    ruling = play_battle(replace(game, ships=(game.ships[0], replace(game.ships[1], heading=90))))
    assert (ruling.shots[0].dice, ruling.state.ships[0].damage) == (0, 0)


def test_turns_after_the_end_are_ruled_on_with_a_notice():
    ruling = play_battle(pair((), (Order("A1", 9),), turn_limit=1))
    assert [(one.turn, one.code) for one in ruling.notices] == [(2, "game-over")]
    assert [(one.turn, one.code) for one in ruling.violations] == [(2, "speed")]


def test_an_order_for_a_vessel_that_has_not_arrived_is_set_aside():
    early = pair((Order("B1", 9, "fire A1"),))
    ruling = play_battle(replace(early, ships=(early.ships[0], replace(early.ships[1], arrives=2))))
    assert ruling.legal
    assert [one.code for one in ruling.notices] == ["order-ignored"]


def test_state_after_refuses_illegal_turns():
    game = pair((Order("A1", 3),), (Order("A1", 9),))
    assert play_battle(game, upto=1).state == state_after(replace(game, turns=game.turns[:1]))[1]
    with pytest.raises(InputError, match="Turn 2: A1: speed 9"):
        state_after(game)


def test_unreadable_orders_are_listed_together():
    with pytest.raises(InputError) as error:
        api.play_battle(
            pair((Order("A1", 0, "fire Bea"), Order("B1", 0, "X")), (Order("A1", 0, "-1"),))
        )
    assert len(error.value.problems) == 3
    assert "turn 1, order 1 (A1): `plot`: There is no ship" in error.value.problems[0]


def test_a_shared_name_is_not_guessed_at():
    game = pair((Order("A1", 0, "fire twin"),))
    with pytest.raises(InputError, match="A1 or B1"):
        play_battle(replace(game, ships=tuple(replace(one, name="Twin") for one in game.ships)))


def test_bases_that_overlap_at_the_start_are_an_input_error():
    first, second = pair().ships
    assert api.play_battle(Battle((first, replace(second, at=(0, 2.9991))))).legal
    with pytest.raises(InputError, match="overlaps that of A1"):
        api.play_battle(Battle((first, replace(second, at=(0, 2.9989)))))


def test_a_battle_without_places_is_deployed():
    ruling = play_battle(Battle(tuple(replace(one, at=None) for one in pair().ships)))
    assert ruling.battle.table
    assert ruling.state.ships[0].at == ruling.battle.ships[0].at
