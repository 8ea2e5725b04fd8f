from dataclasses import replace

import pytest

from etherflyer import api
from etherflyer.battle.deployment import deployed
from etherflyer.battle.fingerprint import current_balance
from etherflyer.battle.model import Battle, Ship
from etherflyer.errors import InputError, InputWarning
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.shelf import shelf
from etherflyer.generate.rebalance import rebalance
from etherflyer.generate.recipes.reader import kinds
from etherflyer.generate.request import Request
from etherflyer.generate.search import candidates, measurement, samples
from etherflyer.generate.search.judge import Judge
from etherflyer.playtest import trial
from etherflyer.playtest.report import playtest
from etherflyer.referee.game import play_battle
from etherflyer.referee.validation import parse_battle
from etherflyer.service.generating import briefing_markdown, generate
from etherflyer.service.opening import load_battle
from tests.playtest.battles import fleets


def fresh_scores(battle, games=4000):
    return [side.score for side in playtest(battle, games, seed=2**40, spread=False).sides]


@pytest.fixture(scope="module")
def duel():
    return generate(Request("duel", seed=11))


def test_a_scenario_is_fair_on_other_dice(duel):
    assert fresh_scores(duel) == pytest.approx([0.5, 0.5], abs=0.04)


def test_the_printed_figure_is_a_playtest_that_anyone_can_repeat(duel):
    again = playtest(parse_battle(battle_text(duel)), duel.balance.games, seed=duel.balance.seed)
    for printed, side in zip(duel.balance.sides, again.sides, strict=True):
        assert printed.score == round(side.score, 4)


def test_the_search_never_sees_the_dice_that_are_reported(monkeypatch):
    trials, plain = [], samples.Trial
    monkeypatch.setattr(samples, "Trial", lambda *args: trials.append(args) or plain(*args))
    battle = generate(Request("duel", seed=12))
    reported = [seed == battle.balance.seed for _, _, seed in trials]
    # Only the finished scenario has a title, and once it is fought nothing else is.
    assert reported == [bool(fought.title) for fought, _, _ in trials] == sorted(reported)
    assert reported.count(False) > 50
    assert any(styles[0].search for _, styles, _ in trials)


def test_no_plan_breaks_a_scenario(duel):
    report = api.compare_plans(duel, 1000, seed=2**40)
    assert max(plan.score for side in report.sides for plan in side.plans) <= 0.6
    assert report.sides[0].free_score == pytest.approx(0.5, abs=0.1)


def test_a_thorough_search_is_settled_and_measured_by_the_sea_lord(monkeypatch):
    brief = candidates.USUAL._replace(searched=((2, "quick-sea-lord", 8), (1, "sea-lord", 4)))
    monkeypatch.setattr(candidates, "THOROUGH", brief._replace(hearings=1))
    monkeypatch.setitem(measurement.GAMES, "sea-lord", 4)
    battle = generate(Request("duel", seed=11, thorough=True))
    balance = parse_battle(battle_text(battle)).balance
    again = playtest(
        battle, balance.searched_games, seed=balance.seed, captains=["sea-lord"], spread=False
    ).sides[0]
    first = balance.sides[0]
    assert balance.searcher == "sea-lord" and "--thorough" in battle.command
    assert (first.searched, first.searched_low) == (
        round(again.score, 4),
        round(again.score_low, 4),
    )
    assert f"Sea-lords fought it {balance.searched_games} times" in briefing_markdown(battle)


def test_a_seed_gives_the_same_bytes_on_any_number_of_cores(duel, monkeypatch):
    for module in (samples, trial):
        monkeypatch.setattr(module, "all_cores", lambda: 5)
    assert battle_text(generate(Request("duel", seed=11))) == battle_text(duel)


def test_two_like_sides_score_alike():
    battle = generate(Request("duel", seed=11, mirror=True))
    assert [side.handicap for side in battle.sides] == [0, 0]
    assert len({each.points for each in battle.objectives if each.kind == "hold"}) == 1


def test_a_tilt_is_met():
    battle = generate(Request("duel", seed=11, tilt=(65, 35)))
    assert fresh_scores(battle) == pytest.approx([0.65, 0.35], abs=0.04)


def test_an_edit_withdraws_the_measured_balance_but_a_new_name_does_not(duel):
    def edited(**change):
        ships = (replace(duel.ships[0], **change), *duel.ships[1:])
        return parse_battle(battle_text(replace(duel, ships=ships)))

    assert "fought this scenario" in briefing_markdown(edited(name="Renamed"))
    assert "changed since it was playtested" in briefing_markdown(edited(hull=99))


def test_a_fair_scenario_is_left_alone():
    battle = fleets([3], [3])
    result = rebalance(battle)
    assert result.changes == ()
    assert replace(result.battle, balance=None) == battle


@pytest.mark.parametrize("name", ["pursuit", "salvage"])
def test_a_ready_scenario_is_left_alone(name):
    ready = load_battle(name)
    result = rebalance(ready, seed=5)
    assert result.changes == ()
    assert replace(result.battle, balance=ready.balance) == ready


def test_a_change_that_would_spoil_another_aim_is_not_made(monkeypatch):
    """The admirals' aim is met by every attempt here, at the cost of the brawlers'."""

    def misses(judge, sample, offsets):
        return {"admiral": 0, "brawler": 2} if offsets.any() else {"admiral": 9, "brawler": 1.2}

    monkeypatch.setattr(Judge, "misses", misses)
    with pytest.warns(InputWarning, match="kept as it is"):
        result = rebalance(fleets([3, 3], [3]), keep_ships=True)
    assert result.changes == () and result.battle.balance.shortfalls


def test_rebalancing_keeps_the_scoring_whole(duel):
    result = rebalance(duel, tilt=(65, 35), keep_ships=True)
    assert result.changes and result.battle.scores_whole
    assert fresh_scores(result.battle)[0] > 0.58


@pytest.mark.parametrize("placed", [False, True])
def test_a_wide_gap_is_closed_with_few_changes(placed):
    battle = fleets([2, 3, 3], [2, 3])
    result = rebalance(deployed(battle) if placed else battle)
    assert 1 <= len(result.changes) <= 3
    assert fresh_scores(parse_battle(battle_text(result.battle))) == pytest.approx(
        [0.5] * 2, abs=0.04
    )


def test_a_hopeless_case_gets_a_bounded_handicap_and_is_said_to_fall_short():
    fort = Ship(1, "A1", "Fort", "A", max_speed=0, at=(0, 0))
    barge = Ship(3, "B1", "Barge", "B", hull=100, guns=0, max_speed=0, at=(20, 0))
    battle = rebalance(Battle((fort, barge)), keep_ships=True).battle
    assert battle.ships == (fort, barge)
    assert battle.sides[1].handicap <= 0.2 * max(map(battle.fleet_points, "AB")) + 0.25
    assert "Under admirals" in battle.balance.shortfalls[0]
    assert "fell short" in briefing_markdown(battle)


def test_a_game_that_has_begun_is_not_rebalanced():
    with pytest.raises(InputError, match="has begun"):
        rebalance(playtest(fleets([3], [3]), 1, seed=1, spread=False).game(0))


def test_the_shelf_has_every_kind_and_a_starter_of_six():
    assert set(shelf()) == {*kinds(), "starter"}
    assert len(load_battle("starter").ships) == 6


@pytest.mark.parametrize("name", shelf())
def test_a_ready_scenario_is_as_fair_as_it_says(name):
    battle = load_battle(name)
    assert play_battle(battle).legal
    assert not current_balance(battle).shortfalls
    assert battle.scores_whole and battle.balance.searcher == "sea-lord"
    printed = [side.score for side in current_balance(battle).sides]
    assert fresh_scores(battle, 1500) == pytest.approx(printed, abs=0.05)
