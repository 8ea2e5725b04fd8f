"""A side's objectives as things to count, each with what one is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from etherflyer.battle.model import Battle, Objective, Ship
from etherflyer.battle.score import counted, fates, goals, standing
from etherflyer.battle.state import GameState
from etherflyer.battle.wording import from_edges
from etherflyer.rules import scoring
from etherflyer.rules.points import points
from etherflyer.words.figures import figure

_HELD_WITH_NO_LIMIT = 24
# By the kind of objective, and whether hull boxes are counted: its name, and what is counted.
_WORDS = {
    ("damage", True): (
        "Gunnery",
        "enemy hull box that you strike, or that is left on a prize of yours",
    ),
    ("capture", False): ("Prizes", "{enemy}vessel that you take"),
    ("rout", True): ("Flight", "hull box left on an enemy that flees the table{errands}"),
    ("leave", False): ("Passage", "vessel{yours} that leaves by the {edge} edge with hull left"),
    ("leave", True): ("Passage", "hull box left on a vessel{yours} that leaves by the {edge} edge"),
    ("protect", False): (
        "Safe keeping",
        "vessel{yours} that ends the game with hull left, neither taken nor fled",
    ),
    ("protect", True): (
        "Safe keeping",
        "hull box left at the end on a vessel{yours} neither taken nor fled",
    ),
    ("hold", False): ("Station", "turn that ends with you holding the mark{place}"),
}
# A second reward for the same thing, as a side's orders call it.
_EXTRA = {"damage": "Bounty", "capture": "Prize money"}


class Tally(NamedTuple):
    ships: tuple[Ship, ...]
    most: int
    each: float  # in victory points
    done: float = 0  # a side's fire on its own vessel may give each enemy part of a hit


class Line(NamedTuple):
    kind: str
    name: str
    counts: str
    tallies: tuple[Tally, ...]
    named: bool  # its objective is for some vessels only

    @property
    def score(self) -> float:
        return sum(tally.each * tally.done for tally in self.tallies)

    def merged(self) -> "Line":
        """With one tally for all the vessels that are worth the same."""
        alike: dict[float, list[Tally]] = {}
        for tally in self.tallies:
            alike.setdefault(round(tally.each, 9), []).append(tally)
        tallies = (
            Tally(
                tuple(ship for one in same for ship in one.ships),
                sum(one.most for one in same),
                same[0].each,
                sum(one.done for one in same),
            )
            for same in alike.values()
        )
        return self._replace(tallies=tuple(tallies))


class Tallies:
    """Counted as far as a game has gone. What is safe counts once it ends, or `as_it_stands`."""

    def __init__(self, battle: Battle, state: GameState | None, as_it_stands: bool = False) -> None:
        self.battle, self.sides = battle, len(battle.sides)
        self.ended = as_it_stands or bool(state and standing(battle, state).ending)
        self.errands = any(aim.kind == "leave" for aim in battle.scoring)
        self.fates = fates(battle, state) if state else []
        self.goals = {
            (goal.number, battle.sides[goal.side].name): goal
            for goal in (goals(battle, state) if state else ())
        }

    def of(self, side: str) -> Iterator[Line]:
        paid: dict[str, set[str]] = {kind: set() for kind in _EXTRA}
        for number, aim in enumerate(self.battle.scoring):
            if aim.side not in (None, side):
                continue
            for by_box in (False, True):
                if (aim.kind, by_box) not in _WORDS:
                    continue
                found = self._tallies(aim, self.goals.get((number, side)), side, by_box)
                if tallies := tuple(one for one in found if one.most and one.each):
                    name, counts = _WORDS[aim.kind, by_box]
                    if aim.kind in _EXTRA:
                        ids = {ship.id for one in tallies for ship in one.ships}
                        if ids <= paid[aim.kind]:
                            name, counts = _EXTRA[aim.kind], f"{counts}, here as well"
                        paid[aim.kind] |= ids
                    own = any(ship.side == side for one in tallies for ship in one.ships)
                    name = "Recovery" if own and aim.kind == "capture" else name
                    counts = counts.format(
                        edge=aim.edge,
                        place=self._place(aim),
                        enemy="enemy " * (not own),
                        yours=" of yours" * (aim.ships is None),
                        errands=", by an edge not in its orders" * self.errands,
                    )
                    yield Line(aim.kind, name, counts, tallies, aim.ships is not None)

    def _place(self, aim: Objective) -> str:
        """Which mark, if there are several."""
        if aim.at is None or len({one.at for one in self.battle.scoring if one.at}) < 2:
            return ""
        return " " + " and ".join(from_edges(aim.at, self.battle.table))

    def _tallies(
        self, aim: Objective, goal: scoring.Goal | None, side: str, by_box: bool
    ) -> Iterator[Tally]:
        battle = self.battle
        if aim.kind == "hold":
            held = goal.held if goal else 0
            yield Tally((), max(held, battle.turn_limit or _HELD_WITH_NO_LIMIT), aim.points, held)
        for number, (ship, vessel) in enumerate(zip(battle.ships, battle.vessels, strict=True)):
            if not counted(aim, side, ship):
                continue
            worth = aim.share * points(vessel, 0, battle.rules) + aim.points
            in_proportion = aim.kind in ("damage", "rout")
            each = aim.per_hit + aim.per_box if by_box else worth
            if in_proportion:
                each += worth / vessel.hull / (max(1, self.sides - 1) if aim.kind == "rout" else 1)
            scored = 0.0
            if goal and (self.ended or aim.kind != "protect"):
                scored = scoring.vessel_score(goal, self.fates[number], self.sides)
                if not in_proportion:
                    whole = worth * scoring.earned(goal, self.fates[number], self.sides)
                    scored = scored - whole if by_box else whole
            most = max(0, vessel.hull - ship.damage) if by_box else 1
            yield Tally((ship,), most, each, each and round(scored / each, 9))


def worth_in_words(each: float) -> str:
    return figure(each) if each >= 10 else f"{each:.3f}".rstrip("0").rstrip(".")
