"""A battle's objectives in words: for the side that has one, for its enemies and for everyone."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from etherflyer.battle import wording as words
from etherflyer.battle.model import Battle, Objective, Ship
from etherflyer.battle.score import counted
from etherflyer.words.figures import figure, line, listed
from etherflyer.words.templates import Templates, paragraphs

_NAMES = {
    "damage": "gunnery",
    "capture": "prizes",
    "rout": "flight",
    "leave": "passage",
    "protect": "safe keeping",
    "hold": "station",
}
# What keeps a side that is left alone playing on.
_LAST_TASKS = {
    "capture": "a hulk to take",
    "leave": "a vessel to bring off the table",
    "hold": "a place to hold",
}
Facts = dict[str, object]


class _Count(NamedTuple):
    """What an objective counts, alike for one or more of the sides that have it."""

    objective: Objective
    ships: dict[str, list[Ship]]  # by side. They differ only if the objective names none
    extra: bool  # an earlier objective of its kind already pays for each of them


class Objectives:
    def __init__(self, battle: Battle, templates: Templates) -> None:
        self.battle, self.templates = battle, templates
        self.counts = list(_counts(battle))

    def of(self, side: str) -> Iterator[str]:
        for objective, facts in self._held_by([side], side, "you"):
            yield from self._told(f"objective-{objective.kind}", facts)

    def against(self, side: str) -> Iterator[str]:
        """How a side's enemies score where it is not as the side does, and win outright."""
        enemies = self.battle.side_numbers.keys() - {side}
        for objective, facts in self._held_by(enemies, side, "any enemy"):
            if facts["scores"] and not _is_alike(objective):
                yield from self._told("enemy-objective", facts)
            if objective.wins_at:
                yield from self._told("outright", facts)

    def outright_wins(self) -> Iterator[str]:
        for objective, facts in self._held_by(self.battle.side_numbers, "", "any side"):
            if objective.wins_at:
                yield from self._told("outright", facts)

    def _told(self, template: str, facts: Facts) -> tuple[str, ...]:
        return paragraphs(self.templates.fill(template, facts))

    def _held_by(
        self, sides: Collection[str], reader: str, all_of_them: str
    ) -> Iterator[tuple[Objective, Facts]]:
        for objective, holders, extra in self.counts:
            if held := [side for side in holders if side in sides]:
                names, ships = [*map(words.side_name, held)], holders[held[0]]
                who = all_of_them if len(names) == len(sides) > 1 else listed(names, "or")
                facts = _facts(self.battle, objective, reader, ships)
                facts |= {"who": who, "extra": extra, "yours": reader in held, "counted": ""}
                if self.battle.scores_whole and objective.scores:
                    facts["counted"] = " ".join(self._told("counted-objective", facts))
                yield objective, facts


def scored_alike(battle: Battle) -> str:
    """The ways to score that read the same in every side's orders."""
    kinds = (objective.kind for objective in battle.scoring if _is_alike(objective))
    return listed([_NAMES[kind] for kind in dict.fromkeys(kinds)])


def last_tasks(battle: Battle) -> str:
    kinds = {objective.kind for objective in battle.scoring}
    return listed([task for kind, task in _LAST_TASKS.items() if kind in kinds], "or")


def _is_alike(objective: Objective) -> bool:
    return objective.scores and objective.side is None and objective.ships is None


def _counts(battle: Battle) -> Iterator[_Count]:
    paid: dict[tuple[str, str], set[str]] = {}
    for objective in battle.scoring:
        alike: dict[object, _Count] = {}
        for side in (side for side in battle.side_numbers if objective.side in (None, side)):
            ships = [ship for ship in battle.ships if counted(objective, side, ship)]
            ids, before = (
                {ship.id for ship in ships},
                paid.setdefault((side, objective.kind), set()),
            )
            if ships or objective.kind == "hold":
                count = _Count(objective, {}, ids <= before)
                named = objective.ships and frozenset(ids)
                alike.setdefault((named, count.extra), count).ships[side] = ships
            before |= ids if objective.scores else set()
        yield from alike.values()


def _briefly(objective: Objective, ships: list[Ship]) -> str:
    """One or two vessels by name, and more by their ids alone."""
    names = [words.ship_name(ship) if len(ships) < 3 else line(ship.id) for ship in ships]
    each_of = objective.points and objective.kind in ("leave", "protect")
    return listed(names, "and" if each_of else "or")


def _facts(battle: Battle, objective: Objective, reader: str, ships: list[Ship]) -> Facts:
    named = objective.ships is not None
    place = words.from_edges(objective.at, battle.table) if objective.at else ()
    return {
        "side": words.side_name(reader),
        "kind": objective.kind,
        "name": _NAMES[objective.kind],
        "named": listed([words.ship_name(ship) for ship in ships]) if named else "",
        "briefly": _briefly(objective, ships) if named else "",
        "points": figure(objective.points) if objective.points else "",
        "per_hit": objective.per_hit,
        "per_box": objective.per_box,
        "count": len(ships),
        "own": any(ship.side == reader for ship in ships),
        "worth": words.worth(objective, battle, ships),
        "scores": objective.scores,
        "edge": objective.edge,
        "errands": any(other.kind == "leave" for other in battle.scoring),
        "rivals": len(battle.sides) - 1,
        "place": " and ".join(place),
        "shared_mark": any(
            (other.at, other.radius) == (objective.at, objective.radius)
            for other in battle.scoring
            if other.side == reader
        ),
        "radius": figure(objective.radius or 0),
        "wins_at": objective.wins_at,
    }
