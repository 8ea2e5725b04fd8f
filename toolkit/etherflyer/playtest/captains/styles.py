"""The captains by name, and the settings that make each one."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources

from etherflyer.rules.vessels import Values
from etherflyer.words.suggest import choose

RIVALS = ("admiral", "brawler", "skirmisher")
STYLES = (*RIVALS, "random")
# What a sea-lord supposes an enemy to be, by turns. A brawler punishes a wrong guess the most.
SUPPOSED = (*RIVALS, "brawler")
# Both are admirals who search. These are the fields of `records.Search`.
_SEARCH = {"trials": 8, "breadth": 15, "habit": 0.03, "volleys": 2, "errands": 1, "prizes": 0.8}
SEARCHES = {"sea-lord": _SEARCH, "quick-sea-lord": _SEARCH | {"trials": 1, "breadth": 8}}
# Maximum speeds at which a vessel that can turn is steered wholly as one of these three.
HEAVY_SPEED, MEDIUM_SPEED, LIGHT_SPEED = 8, 14, 22

Tuning = dict[str, float]


@dataclass(frozen=True)
class Doctrine:
    """`fleet` has the fields of `records.Captain`, and the next four those of `records.Helm`."""

    fleet: Tuning
    heavy: Tuning
    medium: Tuning
    light: Tuning
    crippled: Tuning  # for a vessel that cannot turn
    fewest: int = 0  # the fewest vessels to a side for which it is meant

    @property
    def helms(self) -> tuple[Tuning, ...]:
        return self.heavy, self.medium, self.light, self.crippled


def blend(values: Values) -> tuple[float, ...]:
    """How far a vessel is steered by each of a doctrine's `helms`."""
    if values.turn == 0:
        return 0, 0, 0, 1
    heavy = min(1, max(0, (MEDIUM_SPEED - values.max_speed) / (MEDIUM_SPEED - HEAVY_SPEED)))
    light = min(1, max(0, (values.max_speed - MEDIUM_SPEED) / (LIGHT_SPEED - MEDIUM_SPEED)))
    return heavy, 1 - heavy - light, light, 0


@dataclass(frozen=True)
class Style:
    """A captain. What wins among three vessels loses among twelve, so he may have several ways."""

    name: str
    doctrines: tuple[Doctrine, ...]  # from small battles to large
    heeds_objectives: bool = True
    search: Tuning | None = None
    orders: Tuning | None = None  # fields of `records.StandingOrders`

    def doctrine(self, vessels_a_side: float) -> Doctrine:
        return [each for each in self.doctrines if each.fewest <= vessels_a_side][-1]

    def altered(self, name: str, **settings: float) -> "Style":
        """The same captain with some settings fixed, wherever they stand."""

        def alter(doctrine: Doctrine) -> Doctrine:
            groups = (doctrine.fleet, *doctrine.helms)
            fleet, heavy, medium, light, crippled = (
                {key: settings.get(key, value) for key, value in group.items()} for group in groups
            )
            return Doctrine(fleet, heavy, medium, light, crippled, doctrine.fewest)

        return replace(self, name=name, doctrines=tuple(map(alter, self.doctrines)))


@cache
def style(name: str) -> Style:
    wanted = choose(name, (*STYLES, *SEARCHES), "captain")
    if wanted in SEARCHES:
        return replace(style("admiral"), name=wanted, search=SEARCHES[wanted])
    if wanted == "random":
        return style("admiral").altered(wanted, plans=0, whim=1)
    tuned = tomllib.loads(resources.files(__package__).joinpath("styles.toml").read_text("utf-8"))
    return Style(wanted, tuple(Doctrine(**doctrine) for doctrine in tuned[wanted]))
