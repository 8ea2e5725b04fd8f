"""Making a player's own scenario fair again, with as little change as will do it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

import numpy as np

from etherflyer.battle.fingerprint import fingerprint
from etherflyer.battle.model import Battle
from etherflyer.battle.wording import side_name
from etherflyer.errors import InputError, remark
from etherflyer.generate.chance import stream
from etherflyer.generate.option_values import read_value
from etherflyer.generate.recipes.dials import Dial
from etherflyer.generate.request import target_shares
from etherflyer.generate.search.adjustment import Adjuster, Settings
from etherflyer.generate.search.fairness import Fairness, simple_miss
from etherflyer.generate.search.judge import FULL, QUICK, SEA_LORDS_YIELD, Judge, with_handicaps
from etherflyer.generate.search.measurement import measured
from etherflyer.generate.search.refits import SMALL_GAP, gap_in, refits_of
from etherflyer.generate.search.samples import Sample, Sampler
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.playtest.report import Progress
from etherflyer.referee.game import state_after
from etherflyer.rules import limits
from etherflyer.words.figures import figure

# The sea-lords' games of each attempt that the cheaper captains have passed.
SEARCHED = {False: ((QUICK, 160),), True: ((QUICK, 300), (FULL, 140))}
USUAL_GAMES = {False: 130_000, True: 2_000_000}  # as a Sampler counts them
# The quick sea-lord alone is a rougher guide, so he must miss by more to overrule the admirals.
YIELDS = {False: 0.04, True: SEA_LORDS_YIELD}
# What the dice may account for, as a share of the miss that an aim allows.
DOUBT = 0.5


@dataclass(frozen=True)
class Rebalanced:
    battle: Battle
    changes: tuple[str, ...]


def rebalance(
    battle: Battle,
    *,
    seed: int = 0,
    tilt: Sequence[float] = (),
    keep_ships: bool = False,
    thorough: bool = False,
    progress: Progress = lambda done, total: None,
) -> Rebalanced:
    """The least change that makes a battle fair, and never one that leaves it worse.

    It is judged as `generate` judges, and what is chosen is then measured on other dice.
    """
    refuse_unplayable(battle)
    if battle.has_begun:
        raise InputError("This game has begun. Rebalance a copy without its [[turn]] tables.")
    state_after(battle)  # refuses bases that overlap
    aim = Fairness(target_shares(read_value("tilt", tilt), len(battle.sides)), simple_miss(battle))
    if _was_found_fair(battle, aim, thorough):
        return Rebalanced(battle, ())
    sampler = Sampler(battle, stream(seed, "rebalance"), progress, USUAL_GAMES[thorough])
    judge = Judge(aim, sampler, YIELDS[thorough])
    first = _fought(Sample(replace(battle, balance=None)), judge)
    _search(first, judge, thorough)
    best, kept = _fairest(first, judge, keep_ships, thorough)
    # Its command would no longer make a scenario that has been changed.
    result = replace(best.battle, command=None) if best.changes else best.battle
    dice = int(stream(seed, "rebalance measure").random() * 1e9)
    return replace(best, battle=measured(result, kept, judge, dice, thorough))


def _fairest(
    first: Sample, judge: Judge, keep_ships: bool, thorough: bool
) -> tuple[Rebalanced, Sample]:
    """The first attempt that meets every aim, or else the nearest, with its sample."""
    best = Rebalanced(first.battle, ()), first
    before = judge.misses(first, np.zeros(len(first.battle.sides)))
    # The sea-lords play few games, so a slight miss of theirs is no reason to change anything.
    if all(miss <= 1 + DOUBT * (aim == FULL) for aim, miss in before.items()):
        return best
    least = _excess(before) - DOUBT
    for sample, start, refits in _attempts(first, judge, keep_ships):
        if not _is_no_worse(judge.misses(_fought(sample, judge), judge.handicaps(sample)), before):
            continue
        _search(sample, judge, thorough)
        after = judge.misses(sample, handicaps := judge.handicaps(sample))
        if _is_no_worse(after, before) and _excess(after) <= max(0, least):
            fair = with_handicaps(sample.battle, handicaps)
            best = Rebalanced(fair, (*refits, *_scoring_changes(start, fair))), sample
            if (least := _excess(after) - DOUBT) <= 0:
                break
    if not best[0].changes and _excess(before) > DOUBT:
        remark("No change was found that makes it fairer by every aim, so it is kept as it is.")
    return best


def _was_found_fair(battle: Battle, aim: Fairness, thorough: bool) -> bool:
    """Whether a judge as strong has passed it as it stands. An older one tried no plans."""
    balance = battle.balance
    return bool(
        balance
        and balance.of == fingerprint(battle)
        and not balance.shortfalls
        and (balance.searcher == FULL or (balance.sides[0].plan and not thorough))
        and [side.target for side in balance.sides] == [round(each, 4) for each in aim.targets]
    )


def _fought(sample: Sample, judge: Judge) -> Sample:
    judge.look_closely(sample)
    return sample


def _search(sample: Sample, judge: Judge, thorough: bool) -> None:
    for captain, games in SEARCHED[thorough]:
        judge.consult([sample], captain, games)


def _excess(misses: dict[str, float]) -> float:
    """The sea-lords decide, so their miss counts for more and the admirals' for less."""
    weights = {FULL: 2, "admiral": 0.5} if FULL in misses else {}
    return sum(max(0, miss - 1) * weights.get(aim, 1) for aim, miss in misses.items())


def _is_no_worse(after: dict[str, float], before: dict[str, float]) -> bool:
    """By every aim, but that the admirals' may be given up for the sea-lords'."""
    overruled = FULL in after and after[FULL] <= 1 < before[FULL]
    return all(
        miss <= max(1, before[aim]) or (aim == "admiral" and overruled)
        for aim, miss in after.items()
    )


def _attempts(
    sample: Sample, judge: Judge, keep_ships: bool
) -> Iterator[tuple[Sample, Battle, list[str]]]:
    """A narrow gap is tried by the scoring first, and a wide one by the vessels.

    Each attempt comes with the battle as it was before its scoring changed, and its refits.
    """
    starts: Iterable[tuple[Sample, list[str]]] = [(sample, [])]
    if not keep_ships:
        refitted, wide = refits_of(sample, judge), gap_in(sample, judge.aim) > SMALL_GAP
        starts = chain(islice(refitted, int(wide)), starts, refitted)
    for start, refits in starts:
        lay_out, dials = partial(_with_worths, start.battle), _worth_dials(start.battle)
        adjusted, _ = Adjuster(lay_out, dials, judge.aim, judge.sampler).adjust(start, {})
        yield adjusted, start.battle, refits
        if adjusted is not start:
            yield start, start.battle, refits


def _worth_dials(battle: Battle) -> list[Dial]:
    """A dial for each side's own objective, from half its worth to twice."""
    return [
        Dial(f"worth.{number}", 0.5, 2, 0.02, 1)
        for number, objective in enumerate(battle.objectives)
        if objective.side is not None and (objective.share or objective.points)
    ]


def _with_worths(battle: Battle, settings: Settings) -> Battle:
    places = 0 if battle.scores_whole else 1
    objectives = (
        objective
        if (times := settings.get(f"worth.{number}", 1)) == 1
        else replace(
            objective,
            share=round(objective.share * times, 2),
            points=min(
                limits.VICTORY_POINTS, round(objective.points * times, places) or objective.points
            ),
        )
        for number, objective in enumerate(battle.objectives)
    )
    return replace(battle, objectives=tuple(objectives))


def _scoring_changes(before: Battle, after: Battle) -> Iterator[str]:
    for old, new in zip(before.objectives, after.objectives, strict=True):
        for key in ("share", "points"):
            if (was := getattr(old, key)) != (now := getattr(new, key)):
                whose = f"The `{new.kind}` objective of {side_name(new.side or '')}"
                yield f"{whose} has {key} = {now:g}, not {was:g}."
    for old_side, side in zip(before.sides, after.sides, strict=True):
        if side.handicap != old_side.handicap:
            yield f"{side_name(side.name)} starts with {figure(side.handicap)} victory points."
