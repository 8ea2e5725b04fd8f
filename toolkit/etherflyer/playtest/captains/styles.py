"""The captains by name, and the settings that make each one."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Any

from etherflyer.rules.house_rules import Values
from etherflyer.words.suggest import choose

RIVALS = ("admiral", "brawler", "skirmisher")
STYLES = (*RIVALS, "random")
# What a sea-lord supposes an enemy to be, by turns. A brawler punishes a wrong guess the most.
SUPPOSED = (*RIVALS, "brawler")
# Both are admirals who search. These are the fields of `records.Search`.
_SEARCH = {"trials": 8, "breadth": 15, "habit": 0.03, "volleys": 2, "prizes": 0.8}
_SEARCH |= {"counsel": 0.2, "fire": 1.4, "stations": 1, "quests": 1}
SEARCHES = {"sea-lord": _SEARCH, "quick-sea-lord": _SEARCH | {"trials": 1, "breadth": 8}}
# Maximum speeds at which a vessel that can turn is steered wholly as one of these three.
HEAVY_SPEED, MEDIUM_SPEED, LIGHT_SPEED = 8, 14, 22

ANY_TASK = "any"

Tuning = dict[str, float]


@dataclass(frozen=True)
class Doctrine:
    """`fleet` has the fields of `records.Captain`, and the other groups those of `records.Helm`."""

    fleet: Tuning
    heavy: Tuning
    medium: Tuning
    light: Tuning
    crippled: Tuning  # for a vessel that cannot turn
    fewest: int = 0  # the fewest vessels to a side for which it is meant
    task: str = ""  # for a battle with errands: one of `stakes.task_of`, or ANY_TASK
    runner: Tuning | None = None  # for a vessel with an edge to reach
    ward: Tuning | None = None  # for one that is to be kept safe

    @property
    def helms(self) -> tuple[Tuning, ...]:
        plain = self.heavy, self.medium, self.light, self.crippled
        return *plain, self.runner or self.medium, self.ward or self.medium


def blend(values: Values, runner: float, ward: float) -> tuple[float, ...]:
    """How far a vessel is steered by each of a doctrine's `helms`."""
    if values.turn == 0:
        return 0, 0, 0, 1, 0, 0
    heavy = min(1, max(0, (MEDIUM_SPEED - values.max_speed) / (MEDIUM_SPEED - HEAVY_SPEED)))
    light = min(1, max(0, (values.max_speed - MEDIUM_SPEED) / (LIGHT_SPEED - MEDIUM_SPEED)))
    rest = 1 - runner - ward
    return rest * heavy, rest * (1 - heavy - light), rest * light, 0, runner, ward


@dataclass(frozen=True)
class Style:
    """A captain. What wins among three vessels loses among twelve, so he may have several ways."""

    name: str
    doctrines: tuple[Doctrine, ...]
    heeds_objectives: bool = True
    search: Tuning | None = None
    orders: Tuning | None = None  # fields of `records.StandingOrders`

    def doctrine(self, vessels_a_side: float, task: str) -> Doctrine:
        wanted = ("", ANY_TASK, task) if task else ("",)  # the last is best
        fitting = (each for each in self.doctrines if each.fewest <= vessels_a_side)
        return max(
            fitting,
            key=lambda each: (wanted.index(each.task) if each.task in wanted else -1, each.fewest),
        )

    def altered(self, name: str, **settings: float) -> "Style":
        """The same captain with some settings fixed, wherever they stand."""

        def alter(doctrine: Doctrine) -> Doctrine:
            groups = {
                name: group for name, group in vars(doctrine).items() if isinstance(group, dict)
            }
            altered: dict[str, Any] = {
                name: {key: settings.get(key, value) for key, value in group.items()}
                for name, group in groups.items()
            }
            return replace(doctrine, **altered)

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
