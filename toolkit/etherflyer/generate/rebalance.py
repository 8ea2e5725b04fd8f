"""Making a player's own scenario fair again, with as little change as will do it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

from etherflyer.battle.fingerprint import fingerprint
from etherflyer.battle.model import Battle
from etherflyer.battle.wording import side_name
from etherflyer.errors import InputError, remark
from etherflyer.generate.chance import stream
from etherflyer.generate.option_values import read_value
from etherflyer.generate.recipes.dials import Dial
from etherflyer.generate.request import target_shares
from etherflyer.generate.search.adjustment import ROUGH_GAMES, Adjuster, Settings
from etherflyer.generate.search.fairness import Fairness, measured, misses, simple_miss
from etherflyer.generate.search.refits import SMALL_GAP, gap_in, refits_of
from etherflyer.generate.search.samples import Sample, Sampler
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.playtest.report import Progress
from etherflyer.referee.game import state_after
from etherflyer.rules import limits
from etherflyer.words.figures import figure

USUAL_GAMES = 30_000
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
    progress: Progress = lambda done, total: None,
) -> Rebalanced:
    """The least change that makes a battle fair, and never one that leaves it worse.

    The battle and each attempt at it are judged on the same dice, and the one that is chosen is
    measured again on others.
    """
    refuse_unplayable(battle)
    if battle.turns or battle.unfinished:
        raise InputError("This game has begun. Rebalance a copy without its [[turn]] tables.")
    state_after(battle)  # refuses bases that overlap
    aim = Fairness(target_shares(read_value("tilt", tilt), len(battle.sides)), simple_miss(battle))
    sampler = Sampler(battle, stream(seed, "rebalance"), progress, USUAL_GAMES)

    def measure(battle: Battle, purpose: str) -> Battle:
        return measured(battle, aim, int(stream(seed, purpose).random() * 1e9), sampler)

    best = Rebalanced(replace(battle, balance=None), ())
    before = misses(measure(best.battle, "rebalance judge"), aim)
    if max(before) > (1 + DOUBT if _was_found_fair(battle, aim) else 1):
        least = _excess(before) - DOUBT
        for attempt in _attempts(best.battle, aim, sampler, keep_ships):
            after = misses(measure(attempt.battle, "rebalance judge"), aim)
            no_worse = all(new <= max(1, old) for new, old in zip(after, before, strict=True))
            if no_worse and _excess(after) <= max(0, least):
                best, least = attempt, _excess(after) - DOUBT
                if not _excess(after):
                    break
        if not best.changes:
            remark("No change was found that makes it fairer by every aim, so it is kept as it is.")
    # Its command would no longer make a scenario that has been changed.
    result = replace(best.battle, command=None) if best.changes else best.battle
    return replace(best, battle=measure(result, "rebalance measure"))


def _was_found_fair(battle: Battle, aim: Fairness) -> bool:
    balance = battle.balance
    return bool(
        balance
        and balance.of == fingerprint(battle)
        and [side.target for side in balance.sides] == [round(each, 4) for each in aim.targets]
        and max(misses(battle, aim)) <= 1
    )


def _excess(misses: Sequence[float]) -> float:
    return sum(max(0, miss - 1) for miss in misses)


def _attempts(
    battle: Battle, aim: Fairness, sampler: Sampler, keep_ships: bool
) -> Iterator[Rebalanced]:
    """A narrow gap is tried by the scoring first, and a wide one by the vessels."""
    sample = sampler.sampled(battle, ROUGH_GAMES)
    starts: Iterable[tuple[Sample, list[str]]] = [(sample, [])]
    if not keep_ships:
        refitted, wide = refits_of(sample, aim, sampler), gap_in(sample, aim) > SMALL_GAP
        starts = chain(islice(refitted, int(wide)), starts, refitted)
    tried = [battle]
    for start, refits in starts:
        for dials in (_worth_dials(battle), []):
            adjuster = Adjuster(partial(_with_worths, start.battle), dials, aim, sampler)
            if (result := adjuster.adjust(start, {}).battle) not in tried:
                tried.append(result)
                yield Rebalanced(result, (*refits, *_scoring_changes(start.battle, result)))


def _worth_dials(battle: Battle) -> list[Dial]:
    """A dial for each side's own objective, from half its worth to twice."""
    return [
        Dial(f"worth.{number}", 0.5, 2, 0.02, 1)
        for number, objective in enumerate(battle.objectives)
        if objective.side is not None
    ]


def _with_worths(battle: Battle, settings: Settings) -> Battle:
    objectives = (
        objective
        if (times := settings.get(f"worth.{number}", 1)) == 1
        else replace(
            objective,
            share=round(objective.share * times, 2),
            points=min(limits.VICTORY_POINTS, round(objective.points * times, 1)),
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
