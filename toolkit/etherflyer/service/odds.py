"""The exact odds of a volley or a boarding."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from etherflyer.files.values import parse_class
from etherflyer.rules import firing
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.damage import band
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.vessels import CLASS_NUMBERS, NUMERALS, class_values
from etherflyer.service.results import Told, as_data
from etherflyer.service.vessels import BandRow, Described, VesselFacts, look_up
from etherflyer.words.figures import Listing, count_dice, percent

# Hits have no upper limit, so a list of them stops where any more are less likely than this.
SHOWN_DOWN_TO, JSON_DOWN_TO = 1e-3, 1e-12


def _exactly(chance: Fraction) -> dict[str, object]:
    return {"chance": float(chance), "exact": str(chance)}


@dataclass(frozen=True)
class VolleyOdds:
    dice: int
    rules: HouseRules
    target: VesselFacts | None = None
    boarding: Fraction | None = None

    def hits(self, down_to: float) -> Iterator[tuple[int, Fraction, Fraction]]:
        """Each number of hits, with the chance of exactly and of at least so many."""
        hits, at_least = 0, Fraction(1)
        while at_least >= down_to:
            yield hits, (chance := firing.hit_chance(self.dice, hits, self.rules)), at_least
            hits, at_least = hits + 1, at_least - chance

    def bands(self, target: VesselFacts) -> Iterator[tuple[BandRow, Fraction, Fraction]]:
        """Each band, with the chance of leaving the target in it, and in it or a worse one."""
        chances = firing.band_chances(self.dice, target.hull, target.damage, self.rules)
        for row in (row for row in target.bands if row.last >= target.damage):
            chance, *worse = chances[band(target.hull, row.first, self.rules) :]
            yield row, chance, sum(worse, chance)

    def data(self) -> Any:
        hits = [
            {"hits": n, **_exactly(one), "at_least": more}
            for n, one, more in self.hits(JSON_DOWN_TO)
        ]
        found = {"dice": self.dice, "mean": firing.mean_hits(self.dice, self.rules), "hits": hits}
        if target := self.target:
            bands = [
                row._asdict() | _exactly(one) | {"or_worse": more}
                for row, one, more in self.bands(target)
            ]
            found |= {"target": target.title, "bands": bands}
        return as_data(
            found | ({"boarding": _exactly(self.boarding)} if self.boarding is not None else {})
        )

    def told(self) -> Told:
        hits = [(hits, *map(percent, chances)) for hits, *chances in self.hits(SHOWN_DOWN_TO)]
        average = float(firing.mean_hits(self.dice, self.rules))
        mean = f"{count_dice(self.dice)}: {average:.4g} hits on average\n"
        told: list[str | Listing] = [mean, Listing(("Hits", "Exactly", "At least"), hits, "rrr")]
        if target := self.target:
            rows = [(row.band, row.span, *map(percent, more)) for row, *more in self.bands(target)]
            told.append(f"\nThe target, {target.title.replace('Class', 'class')}, is left:\n")
            told.append(Listing(("Band", "Damage", "Chance", "Or worse"), rows, "lrrr"))
        if (chance := self.boarding) is not None:
            how = "a hulk is taken without a roll" if chance == 1 else f"{chance * 36} in 36"
            told.append(f"\nBoarding instead: {how} ({percent(chance)})")
        return told


class Volley(NamedTuple):
    class_: str
    arc: str
    dice: int
    mean: Fraction
    at_least: list[Fraction]  # one hit, two, and so on


@dataclass(frozen=True)
class ClassOdds:
    volleys: list[Volley]
    boardings: dict[str, dict[str, Fraction]]  # by the attacker's class, and then the defender's

    def data(self) -> Any:
        boardings = [
            {"class": attacker, "target": defender, **_exactly(chance)}
            for attacker, row in self.boardings.items()
            for defender, chance in row.items()
        ]
        return {"volleys": as_data(self.volleys), "boardings": boardings}

    def told(self) -> Told:
        volleys = [
            (*one[:3], f"{float(one.mean):.1f}", *map(percent, one.at_least))
            for one in self.volleys
        ]
        chances = [
            (name, *(36 * one for one in row.values())) for name, row in self.boardings.items()
        ]
        return [
            "The chance of at least so many hits:\n",
            Listing(("Class", "Arc", "Dice", "Mean", *"123456"), volleys, "ll" + "r" * 8),
            "\nChances in 36 of taking a vessel by boarding, by the defender's class:\n",
            Listing(("Attacker", *NUMERALS), chances, "lrrrrr"),
        ]


def work_out_odds(
    rules: HouseRules,
    dice: int | None,
    end_on: bool,
    attacker: Described | None,
    target: Described | None,
) -> VolleyOdds | ClassOdds:
    """The odds of so many dice, or else of the attacker's. With neither, those of every class."""
    ours, theirs = (one and look_up(one, rules) for one in (attacker, target))
    dice = ours.guns if ours and dice is None else dice
    if dice is None:
        return _class_odds(rules)
    boarding = None
    if ours and theirs and ours.damage < ours.hull:
        chance = boarding_chance(parse_class(ours.class_), parse_class(theirs.class_), rules)
        boarding = Fraction(1) if theirs.damage == theirs.hull else chance
    return VolleyOdds(firing.gun_dice(dice, end_on, rules), rules, theirs, boarding)


def _class_odds(rules: HouseRules) -> ClassOdds:
    volleys, classes = [], dict(zip(NUMERALS, CLASS_NUMBERS, strict=True))
    for (name, number), arc in product(classes.items(), ("broadside", "end-on")):
        dice = firing.gun_dice(class_values(number, rules=rules).guns, arc == "end-on", rules)
        at_least = [firing.chance_of_at_least(dice, hits, rules) for hits in range(1, 7)]
        volleys.append(Volley(name, arc, dice, firing.mean_hits(dice, rules), at_least))
    boardings = {
        a: {d: boarding_chance(classes[a], classes[d], rules) for d in classes} for a in classes
    }
    return ClassOdds(volleys, boardings)
