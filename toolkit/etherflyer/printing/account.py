"""A game told afterwards: how it ended, its turning points, and what became of each vessel."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from etherflyer.battle.present import as_they_stand
from etherflyer.battle.score import fates, standing
from etherflyer.battle.wording import ship_name, ship_type, side_name
from etherflyer.printing.tallies import Tallies
from etherflyer.referee.records import Point, Ruling
from etherflyer.rules.measure import EDGES
from etherflyer.rules.scoring import has_fled
from etherflyer.words.figures import capital, count, count_dice, figure, listed

_MOST_EVENTS, _MOST_VOLLEYS = 7, 2
_ALWAYS = float("inf")
# Within a turn, things are told in this order.
_ARRIVAL, _FIRE, _BOARDING, _LEAVING, _END, _LEAD = range(6)


class Event(NamedTuple):
    turn: int
    stage: int
    words: str
    at: Point | None
    weight: float  # how much it matters, roughly in fleet points


class Account:
    def __init__(self, ruling: Ruling) -> None:
        self.ruling, self.battle = ruling, ruling.battle
        self.ships = {ship.id: ship for ship in self.battle.ships}
        self.standings = [standing(self.battle, state) for state in ruling.states]

    def headline(self) -> str:
        now = self.standings[-1]
        names = listed([side_name(name) for name in now.leaders])
        if len(now.score) == 1:
            return f"{capital(names)} after turn {self.ruling.state.turn}"
        if len(now.leaders) > 1:
            return f"A draw between {names}" if now.ending else f"Nothing to choose between {names}"
        return f"Victory for {names}" if now.ending else f"The advantage lies with {names}"

    def summary(self) -> str:
        now, ruling, turn = self.standings[-1], self.ruling, self.ruling.state.turn
        ending = {
            "outright": f"The game was won outright in turn {turn}, whatever the score.",
            "fought-out": f"The game was fought out in turn {turn}.",
            "turn-limit": f"The game went its full {count(turn, 'turn')}.",
            None: f"This is the game as it stood after turn {turn}.",
        }[now.ending]
        ranked = sorted(now.score.items(), key=lambda pair: -pair[1])
        score = listed([f"{figure(vp)} for {side_name(name)}" for name, vp in ranked])
        volleys = [shot for shot in ruling.shots if shot.dice]
        hits = count(sum(shot.hits or 0 for shot in volleys), "hit")
        fire = f"The guns fired {count(len(volleys), 'volley')}, for {hits}."
        return (
            f"{ending} The victory points were {score}. {fire if volleys else 'No shot was fired.'}"
        )

    def turning_points(self) -> list[Event]:
        """The weightiest events, in the order in which they happened."""
        events = [*self._volleys(), *self._boardings(), *self._changes(), *self._lead()]
        events += self._groundings()
        chosen = sorted(events, key=lambda event: -event.weight)[:_MOST_EVENTS]
        return sorted(chosen, key=lambda event: (event.turn, event.stage, events.index(event)))

    def scores(self) -> list[tuple[str, ...]]:
        """A table, with its heads, of what each side scored for."""
        sides, tallies = (
            self.battle.sides,
            Tallies(self.battle, self.ruling.state, as_it_stands=True),
        )
        columns = {"Handicap": {side.name: side.handicap for side in sides if side.handicap}}
        for side in sides:
            for line in tallies.of(side.name):
                column = columns.setdefault(line.name, {})
                column[side.name] = column.get(side.name, 0) + line.score
        columns = {name: column for name, column in columns.items() if any(column.values())}
        columns["Total VP"] = self.standings[-1].score
        rows = (
            (
                side_name(name),
                *(figure(one[name]) if name in one else "—" for one in columns.values()),
            )
            for name in self.battle.side_numbers
        )
        return [("Side", *columns), *rows]

    def fates(self) -> Iterator[tuple[str, ...]]:
        """A table, with its heads."""
        players = any(ship.player for ship in self.battle.ships)
        scored: Counter[str] = Counter()
        for shot in self.ruling.shots:
            scored[shot.ship] += shot.hits or 0
        yield (
            "Vessel",
            "Class",
            "Command" if players else "Side",
            "Hits scored",
            "Hull left",
            "Fate",
        )
        present = zip(
            as_they_stand(self.battle, self.ruling.state), self.battle.vessels, strict=True
        )
        for each, vessel in sorted(
            present, key=lambda pair: self.battle.side_numbers[pair[0].ship.side]
        ):
            ship = each.ship
            whose = ", ".join(filter(None, (ship.player, side_name(ship.side))))
            usual = "still to come" if each.to_come else "damaged" if ship.damage else "unharmed"
            left = f"{vessel.hull - ship.damage}/{vessel.hull}"
            yield (
                ship_name(ship),
                ship_type(ship),
                whose,
                str(scored[ship.id]),
                left,
                each.fate or usual,
            )

    def _name(self, ship: str) -> str:
        return ship_name(self.ships[ship])

    def _worth(self, ship: str) -> float:
        return self.ships[ship].vessel(self.battle.rules).hull

    def _volleys(self) -> Iterator[Event]:
        """The first that hit, and the heaviest."""
        hitting = [shot for shot in self.ruling.shots if shot.hits]
        heaviest = sorted(hitting[1:], key=lambda shot: -(shot.hits or 0))[:_MOST_VOLLEYS]
        for number, shot in enumerate(one for one in hitting if one in (hitting[0], *heaviest)):
            hits = f"{count(shot.hits or 0, 'hit')} on {self._name(shot.target)}"
            deed = (
                f"scores {hits}, from {count_dice(shot.dice)}"
                if number
                else f"draws first blood, with {hits}"
            )
            weight = 3 * min(shot.hits or 0, self._worth(shot.target)) if number else _ALWAYS
            yield Event(
                shot.turn, _FIRE, f"{self._name(shot.ship)} {deed}.", shot.target_pose.at, weight
            )

    def _boardings(self) -> Iterator[Event]:
        for one in self.ruling.boardings:
            target, weight = self._name(one.target), 2 * self._worth(one.target)
            if not one.captured:
                deed, weight = f"boards {target}, and is beaten off", weight / 4
            elif self.ships[one.ship].side == self.ships[one.target].side:
                deed, weight = f"recovers the hulk of {target}", weight / 3
            else:
                deed = (
                    f"takes the hulk of {target}"
                    if one.hulk
                    else f"boards {target} and carries her"
                )
            yield Event(
                one.turn, _BOARDING, f"{self._name(one.ship)} {deed}.", one.target_pose.at, weight
            )

    def _groundings(self) -> Iterator[Event]:
        """The first time that a rock stopped each vessel."""
        stops = (move for move in self.ruling.moves[::-1] if move.stopped_by in self.battle.rocks)
        for move in {move.ship: move for move in stops}.values():
            words = f"{self._name(move.ship)} runs against {move.stopped_by}."
            yield Event(move.turn, _LEAVING, words, move.end.at, self._worth(move.ship) / 2)

    def _changes(self) -> Iterator[Event]:
        """Vessels that arrive, leave or become hulks, and marks that are first held."""
        battle = self.battle
        for before, after in pairwise(self.ruling.states):
            turn, arrived = after.turn, []
            for number, (was, now) in enumerate(zip(before.ships, after.ships, strict=True)):
                ship = battle.ships[number]
                name, weight = ship_name(ship), 1.5 * self._worth(ship.id)
                if was.status == "waiting" != now.status and turn > 1:
                    arrived.append(ship)
                if now.status == "hulk" != was.status and now.damage > was.damage:
                    yield Event(turn, _END, f"{name} is shot to a hulk.", now.at, weight)
                elif now.status == "left" != was.status:
                    deed = (
                        "quits the table"
                        if has_fled(fates(battle, after)[number])
                        else "gets through"
                    )
                    if now.damage >= battle.vessels[number].hull:
                        deed, weight = "drifts off as a hulk", weight / 4
                    yield Event(
                        turn,
                        _LEAVING,
                        f"{name} {deed}, by the {EDGES[now.edge]} edge.",
                        now.at,
                        weight,
                    )
            if arrived:
                names = listed([*map(ship_name, arrived)])
                words = f"{names} {'joins' if len(arrived) == 1 else 'join'} the action."
                yield Event(
                    turn,
                    _ARRIVAL,
                    words,
                    arrived[0].at,
                    sum(2 * self._worth(one.id) for one in arrived),
                )
            for aim, then, held in zip(battle.scoring, before.held, after.held, strict=True):
                for side, turns, turns_now in zip(battle.sides, then, held, strict=True):
                    if turns_now > turns == 0:
                        words = f"The mark is taken by {side_name(side.name)}."
                        yield Event(turn, _END, words, aim.at, 3 * aim.points)

    def _lead(self) -> Iterator[Event]:
        """The turn from which the leader was never headed."""
        leaders = [now.leaders for now in self.standings]
        since = max(
            (turn + 1 for turn, each in enumerate(leaders) if each != leaders[-1]), default=0
        )
        if since and len(leaders[-1]) == 1:
            name, now = side_name(leaders[-1][0]), self.standings[since]
            kept = ", and stays there" * (since < len(leaders) - 1)
            words = (
                f"The day is won outright by {name}."
                if now.ending == "outright"
                else f"The lead passes to {name}{kept}."
            )
            yield Event(since, _LEAD, words, None, _ALWAYS)
