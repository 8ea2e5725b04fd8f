"""Giving every model in a box a side and a group, so that the sides come out even."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from etherflyer.battle.model import Ship
from etherflyer.generate.chance import between, pick
from etherflyer.generate.fleets.forces import Force
from etherflyer.generate.fleets.pools import Choice

STEPS, STEPS_A_MODEL = 250, 25
HEAT = 0.4  # at first, a change that makes things worse by this much is often taken
# What counts against a way of dealing the box.
UNPLAYABLE = 10  # each vessel too many or too few for the request
UNEVEN = 12  # a whole side's points
CLOSE_ENOUGH = 0.02
OFF_SHARE = 4  # the whole of a side
TOO_FEW = 1  # each vessel that a group would like, or warship that a player would
MISFIT = 0.2
WHIM = 1.4  # the most that chance adds to a model's misfit, which is less than a loan does


class Wanted(NamedTuple):
    """What is asked of one side."""

    force: Force
    share: float  # of the points
    fewest: int
    most: int
    civilians: bool


def deal_box(sides: Sequence[Wanted], rng: Random, varied: bool) -> list[list[list[Ship]]] | None:
    """Each side's groups, or None if this attempt left a side that cannot play.

    The deal that suits best may not be fair, so a search asks for `varied` ones.
    """
    table = _Table(sides, rng, WHIM * rng.random() if varied else 0)
    table.improve()
    return None if any(map(table.lacks, range(len(sides)))) else table.groups()


Slot = tuple[int, int]  # a side, and one of its groups


class _Table:
    """Where each model is, and the totals that show how well that suits."""

    def __init__(self, sides: Sequence[Wanted], rng: Random, whim: float) -> None:
        self._sides, self._rng = sides, rng
        parts: defaultdict[int | None, dict[Slot, Choice]] = defaultdict(dict)
        for side, wanted in enumerate(sides):
            for group, pool in enumerate(wanted.force.pools):
                for choice in pool.choices:
                    parts[choice.stock][side, group] = choice
        # For each model: its place in its set, and what it would be in each group that it may join.
        self._models = [
            (place, each)
            for each in parts.values()
            for place in range(len(next(iter(each.values())).models))
        ]
        for number, (place, each) in enumerate(self._models if whim else ()):
            swayed = {
                slot: one._replace(misfit=one.misfit + whim * rng.random())
                for slot, one in each.items()
            }
            self._models[number] = place, swayed
        self._points = [[0.0] * len(wanted.force.pools) for wanted in sides]
        self._counts = [[0] * len(wanted.force.pools) for wanted in sides]
        self._commands, self._warships, self._civilians = ([0] * len(sides) for _ in range(3))
        self._misfit, self._shares = 0.0, sum(wanted.share for wanted in sides)
        self._slots = [pick(rng, list(each)) for _, each in self._models]
        for model in range(len(self._models)):
            self._count(model, 1)

    def improve(self) -> None:
        rng, slots = self._rng, self._slots
        free = [model for model, (_, parts) in enumerate(self._models) if len(parts) > 1]
        steps, fault = (STEPS + STEPS_A_MODEL * len(free)) * bool(free), self._fault()
        for left in reversed(range(steps)):
            one, other = free[between(rng, 0, len(free) - 1)], pick(rng, free)
            moves = {one: slots[other], other: slots[one]}
            if slots[one] == slots[other] or rng.random() < 0.4:
                moves = {one: pick(rng, list(self._models[one][1]))}
            if all(slot in self._models[model][1] for model, slot in moves.items()):
                back = self._move(moves)
                if (new := self._fault()) <= fault + HEAT * (left / steps) ** 2 * rng.random():
                    fault = new
                else:
                    self._move(back)

    def groups(self) -> list[list[list[Ship]]]:
        found: list[list[list[Ship]]] = [[[] for _ in counts] for counts in self._counts]
        dealt = [
            (parts[slot], place, slot)
            for (place, parts), slot in zip(self._models, self._slots, strict=True)
        ]
        dealt.sort(key=lambda each: (each[0].vessel.civilian, -each[0].cost))
        for choice, place, (side, group) in dealt:
            found[side][group].append(choice.models[place])
        return found

    def lacks(self, side: int) -> int:
        """By how many vessels a side is not one that can be played."""
        wanted, counts = self._sides[side], self._counts[side]
        many, pools = sum(counts), wanted.force.pools
        over = (
            n - pool.group.count[1]
            for n, pool in zip(counts, pools, strict=True)
            if pool.group.count
        )
        return (
            counts.count(0)
            + sum(each for each in over if each > 0)
            + max(0, wanted.fewest - many, many - wanted.most)
            + max(0, wanted.force.players - self._commands[side])
            + (wanted.civilians and not self._civilians[side])
        )

    def _move(self, moves: dict[int, Slot]) -> dict[int, Slot]:
        back = {model: self._slots[model] for model in moves}
        for model, slot in moves.items():
            self._count(model, -1)
            self._slots[model] = slot
            self._count(model, 1)
        return back

    def _count(self, model: int, way: int) -> None:
        side, group = slot = self._slots[model]
        choice = self._models[model][1][slot]
        self._points[side][group] += way * choice.cost
        self._counts[side][group] += way
        self._commands[side] += way * choice.commands
        self._warships[side] += way * (choice.commands and not choice.vessel.civilian)
        self._civilians[side] += way * choice.vessel.civilian
        self._misfit += way * choice.misfit

    def _fault(self) -> float:
        totals = list(map(math.fsum, self._points))
        fault, whole = MISFIT * self._misfit, math.fsum(totals) / self._shares
        for side, (wanted, total) in enumerate(zip(self._sides, totals, strict=True)):
            fault += UNPLAYABLE * self.lacks(side)
            fault += UNEVEN * max(0, abs(total / (whole * wanted.share) - 1) - CLOSE_ENOUGH)
            fault += TOO_FEW * max(0, wanted.force.players - self._warships[side])
            for group, pool in enumerate(wanted.force.pools):
                if pool.group.count:
                    fault += TOO_FEW * max(0, pool.group.count[0] - self._counts[side][group])
                if pool.group.share:
                    (least, most), has = pool.group.share, self._points[side][group] / max(1, total)
                    fault += OFF_SHARE * max(0, least - has, has - most)
        return fault
