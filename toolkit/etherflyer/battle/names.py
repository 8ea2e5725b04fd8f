"""Ids, names and sides: giving them to ships that have none, and finding what a word names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import TYPE_CHECKING

from etherflyer.errors import InputError
from etherflyer.words.figures import listed
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import did_you_mean, folded

if TYPE_CHECKING:
    from etherflyer.battle.model import Ship

UNNAMED_SIDE = "Unnamed"


class Roster:
    """Finds a ship by its id or else its name: as spelt, or else in any case and spacing."""

    def __init__(self, ships: Sequence["Ship"]) -> None:
        self._ships = ships
        self._called: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        for number, ship in enumerate(ships):
            for key in enumerate((ship.id, ship.name, folded(ship.id), folded(ship.name))):
                self._called[key].append(number)

    def matches(self, word: str) -> list[int]:
        """The numbers of the ships that a word fits best."""
        keys = (0, word), (1, word), (2, folded(word)), (3, folded(word))
        return next(filter(None, map(self._called.get, keys)), [])

    def find_all(self, word: str) -> list[int]:
        if found := self.matches(word):
            return found
        labels = [*(ship.id for ship in self._ships), *(ship.name for ship in self._ships)]
        raise InputError(f"There is no ship {quoted(word)}. {did_you_mean(word, labels)}")

    def find(self, word: str) -> int:
        first, *others = found = self.find_all(word)
        if others:
            ids = listed([self._ships[number].id for number in found[:6]], "or")
            raise InputError(f"More than one ship is called {quoted(word)}. Use its id: {ids}.")
        return first


def with_labels(ships: Sequence["Ship"]) -> tuple["Ship", ...]:
    """The ships, each with a side, a name and an id such as B2: the second side's second ship."""
    taken = {ship.id.casefold() for ship in ships}
    sides: dict[str, tuple[str, str]] = {}
    counts: Counter[str] = Counter()
    labelled = []
    for place, ship in enumerate(ships, 1):
        side = ship.side or UNNAMED_SIDE
        side, letters = sides.setdefault(folded(side), (side, _letters(len(sides))))
        counts[side] += 1
        label, number = ship.id, counts[side]
        if not label:
            while (label := f"{letters}{number}").casefold() in taken:
                number += 1
            taken.add(label.casefold())
        labelled.append(replace(ship, id=label, name=ship.name or usual_name(place), side=side))
    return tuple(labelled)


def usual_name(place: int) -> str:
    return f"Vessel {place}"


def _letters(number: int) -> str:
    """A to Z, then AA, AB and so on."""
    more, last = divmod(number, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]
