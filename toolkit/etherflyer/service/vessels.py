"""One vessel's values, damage bands and points."""

from typing import Any, NamedTuple

from etherflyer.errors import InputError
from etherflyer.files.values import parse_class
from etherflyer.rules.damage import band, damage_track, present_values
from etherflyer.rules.firing import gun_dice
from etherflyer.rules.house_rules import HouseRules, Values
from etherflyer.rules.points import points
from etherflyer.rules.speed import acceleration_of
from etherflyer.rules.vessels import Vessel, build_vessel, numeral
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import Listing


class Described(NamedTuple):
    """A vessel as a player gives it."""

    class_name: str
    civilian: bool = False
    hull: int | None = None
    guns: int | None = None
    max_speed: int | None = None
    turn: int | None = None
    damage: int = 0

    def vessel(self, rules: HouseRules) -> Vessel:
        variant = {name: getattr(self, name) for name in ("civilian", *Values._fields)}
        vessel = build_vessel(parse_class(self.class_name), **variant, rules=rules)
        if self.damage > vessel.hull:
            raise InputError(
                f"Damage {self.damage} is more than this vessel's hull of {vessel.hull}."
            )
        return vessel


class BandRow(NamedTuple):
    band: str
    first: int
    last: int
    guns: int
    end_on: int
    max_speed: int
    turn: int

    @property
    def span(self) -> str:
        return f"{self.first}-{self.last}" if self.last > self.first else str(self.first)


class VesselFacts(NamedTuple):
    class_: str
    civilian: bool
    hull: int
    guns: int
    max_speed: int
    turn: int
    acceleration: int
    damage: int
    band: str
    points: float
    undamaged_points: float
    bands: list[BandRow]

    @property
    def title(self) -> str:
        return (
            f"Class {self.class_}"
            + " civilian" * self.civilian
            + f" with {self.damage} damage" * bool(self.damage)
        )

    def data(self) -> Any:
        return as_data(self)

    def told(self) -> Told:
        scored = f" in a fleet; scoring uses its undamaged {self.undamaged_points:g}"
        now = self.band if self.damage else None
        rows = [(row.band, row.span, *row[3:], "< now" * (row.band == now)) for row in self.bands]
        return [
            f"{self.title}: {self.points:g} points{scored if self.damage else ''}",
            f"Hull {self.hull}, gun dice {self.guns}, max speed {self.max_speed}, "
            f"Turn {self.turn}, acceleration {self.acceleration}\n",
            Listing(("Band", "Damage", "Broadside", "End-on", "Speed", "Turn", ""), rows, "lrrrrr"),
        ]


def band_names(rules: HouseRules) -> tuple[str, ...]:
    return "sound", *(f"{per_cent}%" for per_cent in rules.damage_bands), "hulk"


def look_up(given: Described, rules: HouseRules) -> VesselFacts:
    vessel, damage = given.vessel(rules), given.damage
    bands = [
        BandRow(
            band_names(rules)[number],
            first,
            last,
            now.guns,
            gun_dice(now.guns, True, rules),
            *now[2:],
        )
        for number, first, last, now in damage_track(vessel, rules)
    ]
    return VesselFacts(
        numeral(vessel.class_number),
        vessel.civilian,
        *present_values(vessel, damage, rules),
        acceleration_of(vessel.class_number, rules),
        damage,
        band_names(rules)[band(vessel.hull, damage, rules)],
        points(vessel, damage, rules),
        points(vessel, 0, rules),
        bands,
    )
