"""The keys of a recipe: a kind of scenario, as data."""

import re
from typing import Annotated, Literal, get_args

from pydantic import Field

from etherflyer.battle.model import Edge, ObjectiveKind, TerrainKind
from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.files.battle.schema import ValuesEntry
from etherflyer.files.toml import keys
from etherflyer.files.toml.keys import Entry, Flag, Label, Labels, Read, number, pair, several, span
from etherflyer.rules import limits
from etherflyer.rules.limits import LARGEST_TABLE_CM, MOST_POINTS, SMALLEST_TABLE_CM
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded
from etherflyer.words.templates import compiled

LONGEST_PROSE = 2_000
FORMATIONS = ("abreast", "wedge", "echelon", "columns")

# A number, or a dial's name, with a minus sign before it for the dial's negative.
Amount = float | str


def _amount(value: object) -> Amount:
    if isinstance(value, str):
        return values.words(value, 100)
    return values.number(value, -limits.VICTORY_POINTS, limits.VICTORY_POINTS)


def _word(value: object) -> str:
    """A name that is safe in a template and in a folder's name."""
    if not isinstance(value, str) or not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", value):
        raise InputError(f"{quoted(value)} will not do. Use small letters, digits, - and _.")
    return value


def _prose(value: object) -> str:
    text = values.words(value, LONGEST_PROSE)
    compiled(text, quoted(text))
    return text


def _wins_at(value: object) -> int | str:
    return "all" if value == "all" else values.whole(value, 1, limits.TURNS)


Word = Annotated[str, Read(_word)]
Prose = Annotated[tuple[str, ...], several(Read(_prose))]
Dialled = Annotated[Amount, Read(_amount)]
Offset = Annotated[tuple[Amount, Amount], keys.pair(Read(_amount))]
Count = Annotated[tuple[int, int], span(keys.whole(1, limits.PLAYTEST_SHIPS))]
Speed = Annotated[int, keys.whole(0, limits.SPEED)]
_TABLE_SIDE = number(SMALLEST_TABLE_CM, LARGEST_TABLE_CM)
_FIGURE = number(-limits.VICTORY_POINTS, limits.VICTORY_POINTS)


class DialEntry(Entry):
    """A number that the search for a fair game may change."""

    about: Label
    range: Annotated[tuple[float, float], span(_FIGURE)]
    step: Annotated[float, number(0.001, limits.VICTORY_POINTS)]
    default: Annotated[float, _FIGURE]
    per_side: Flag = False


class Group(ValuesEntry):
    """Vessels that are chosen and set down together."""

    name: Word
    count: Count | None = None
    share: Annotated[tuple[float, float] | None, span(number(0.01, 0.95))] = None
    classes: Annotated[tuple[int, ...], several(keys.CLASS)] = ()
    civilian: Flag | None = None
    fort: Flag = False
    variants: Flag = True
    favours: Labels = ()
    least_speed: Speed = 0
    most_speed: Speed = limits.SPEED
    design: Label | None = None
    damage: Dialled = 0
    origin: Word = Field("centre", alias="from")
    at: Offset
    heading: Annotated[tuple[float, ...], several(number(-360, 360))] = (0,)
    formation: Annotated[tuple[str, ...], several(keys.one_of(FORMATIONS))] = ("abreast",)
    spacing: Dialled = 8
    speed: Dialled = 0.5
    arrives: Dialled = 1
    target: Flag = True  # whether hits on it score under the standard scoring

    @property
    def is_main(self) -> bool:
        """Whether it takes the points that the role's other groups leave."""
        return self.count is None and self.share is None


class ObjectiveEntry(Entry):
    kind: Annotated[ObjectiveKind, keys.one_of(get_args(ObjectiveKind))]
    ships: Word | None = None
    flagship: Flag = False
    share: Dialled = 0
    points: Dialled = 0
    per_hit: Dialled = 0
    per_box: Dialled = 0
    edge: Annotated[Edge | None, keys.one_of(get_args(Edge))] = None
    origin: Word = Field("centre", alias="from")
    at: Offset | None = None
    radius: Dialled | None = None
    wins_at: Annotated[int | Literal["all"] | None, Read(_wins_at)] = None


class TerrainEntry(Entry):
    """Pieces of one kind, strewn over a patch of the table."""

    kind: Annotated[TerrainKind, keys.one_of(get_args(TerrainKind))]
    count: Annotated[tuple[int, int], span(keys.whole(1, limits.TERRAIN))] = (1, 1)
    radius: Annotated[tuple[int, int], span(keys.whole(1, limits.TERRAIN_RADII_CM[1]))]
    origin: Word = Field("centre", alias="from")
    at: Offset
    spread: Annotated[tuple[float, float], pair(number(0, LARGEST_TABLE_CM))] = (0, 0)


class Role(Entry):
    """One side's part or, if it repeats, every side's."""

    name: Word
    title: Label | None = None
    repeats: Flag = False
    strength: Annotated[float, number(0.1, 10)] = 1
    ships: Count | None = None
    orders: Prose = ()
    groups: tuple[Group, ...] = Field(alias="group")
    objectives: tuple[ObjectiveEntry, ...] = Field((), alias="objective")


class Story(Entry):
    titles: Prose = ("Action off {{ place }}",)
    places: Labels = ("Phobos",)
    openings: Prose = ()
    causes: Prose = ()
    twists: Prose = ()


class Recipe(Entry):
    kind: Annotated[str, Read(lambda value: _word(folded(values.name(value))))]
    summary: Label
    sizes: Annotated[tuple[float, ...], several(number(1, MOST_POINTS))] = Field(
        (100,), alias="points"
    )
    ships: Count = (4, 7)
    sides: Annotated[tuple[int, int], span(keys.whole(2, limits.PLAYTEST_SIDES))] = (2, 2)
    turn_limit: Annotated[int, keys.whole(1, limits.TURNS)] = 10
    table: Annotated[tuple[float, float], pair(_TABLE_SIDE)] = (180, 120)
    standard_scoring: Flag = True
    dials: dict[Word, DialEntry] = Field({}, alias="dial")
    roles: tuple[Role, ...] = Field(alias="role")
    objectives: tuple[ObjectiveEntry, ...] = Field((), alias="objective")
    terrain: tuple[TerrainEntry, ...] = ()
    paired_terrain: Flag = False  # each piece has a twin across the centre of the table
    story: Story = Field(default_factory=Story)

    @property
    def points(self) -> float:
        """The size of fleet that its other figures are written for."""
        return self.sizes[0]

    @property
    def repeats(self) -> bool:
        return any(role.repeats for role in self.roles)

    @property
    def side_range(self) -> tuple[int, int]:
        return self.sides if self.repeats else (len(self.roles), len(self.roles))
