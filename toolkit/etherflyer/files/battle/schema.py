"""Every key of the battle file: how it is checked, and how an editor describes it."""

from typing import Annotated, Any, Literal, get_args

from pydantic import ConfigDict, Field

from etherflyer.battle.model import FORMAT, Arc, Edge, EntryKind, ObjectiveKind, TerrainKind
from etherflyer.files import values
from etherflyer.files.battle import rule_values
from etherflyer.files.toml.keys import CLASS, Entry, Flag, Read, number, one_of, spelt, whole
from etherflyer.rules import limits

LARGEST_INTEGER = 2**64 - 1
Rounding = Literal["loss", "remainder"]


_NAME = Read(values.name, type=["string", "integer"], maxLength=limits.NAME_CHARACTERS)
_PROSE = Read(values.words, type="string", maxLength=limits.PROSE_CHARACTERS)
_PLACE = Read(values.place, type="array", items={"type": "number"}, minItems=2, maxItems=2)
_IN_MM = {"type": "number", "minimum": limits.SMALLEST_BASE_MM, "maximum": limits.LARGEST_BASE_MM}
_BASE = Read(values.base_mm, anyOf=[_IN_MM, spelt(f"[0-9.,]+ *({'|'.join(values.MM_PER_UNIT)})")])
_FIGURE = {"type": ["number", "string"]}
_FIGURES = {"type": ["array", "integer", "string"]}
_SEED = whole(-LARGEST_INTEGER, LARGEST_INTEGER)

Name = Annotated[str, _NAME]
OptionalName = Annotated[str | None, _NAME]
Prose = Annotated[str | None, _PROSE]
Place = Annotated[tuple[float, float] | None, _PLACE]
Length = Annotated[float, number(1, limits.LENGTH_CM)]
Share = Annotated[float, number(0, 1)]
OptionalShare = Annotated[float | None, number(0, 1)]
Fraction = Annotated[float | None, Read(rule_values.fraction, **_FIGURE)]
PerBox = Annotated[int | None, whole(0, limits.PER_BOX)]
Turns = Annotated[float, number(0, limits.TURNS)]
TurnNumber = Annotated[int | None, whole(1, limits.TURNS)]


def _key(description: str, default: Any = None, alias: str | None = None) -> Any:
    return Field(default, description=description, alias=alias)


class TableEntry(Entry):
    """The playing surface. Without it the referee has no edges."""

    width: Length = _key("From west to east, in cm.", ...)
    depth: Length = _key("From south to north, in cm.", ...)


class ValuesEntry(Entry):
    """Values that replace those of the class table."""

    hull: Annotated[int | None, whole(1, limits.HULL)] = _key("Hull points.")
    guns: Annotated[int | None, whole(0, limits.GUNS)] = _key("Gun dice.")
    max_speed: Annotated[int | None, whole(0, limits.SPEED)] = _key("Maximum speed, in cm.")
    turn: Annotated[int | None, whole(0, limits.TURN)] = _key("Hex sides changed in a turn.")

    def changes(self) -> dict[str, Any]:
        return self.model_dump(include=set(ValuesEntry.model_fields), exclude_none=True)


class ClassesEntry(Entry):
    """Changes to the class table, such as [rules.class.II] with turn = 3."""

    first: ValuesEntry | None = _key("Class I.", alias="I")
    second: ValuesEntry | None = _key("Class II.", alias="II")
    third: ValuesEntry | None = _key("Class III.", alias="III")
    fourth: ValuesEntry | None = _key("Class IV.", alias="IV")
    fifth: ValuesEntry | None = _key("Class V.", alias="V")


class RulesEntry(Entry):
    """House rules."""

    base_mm: Annotated[float | None, _BASE] = _key("Bases across the flats, in mm.")
    round_down: Annotated[Rounding | None, one_of(get_args(Rounding))] = _key(
        "Whether damage rounds down what is lost or what remains."
    )
    range: Annotated[float | None, Read(rule_values.gun_range, **_FIGURE)] = _key(
        "The guns' range, in cm."
    )
    hit_on: Annotated[int | None, Read(rule_values.hit_on, **_FIGURE)] = _key(
        "The lowest face of a gun die that hits."
    )
    reroll: Flag | None = _key("Whether a die that hits is rolled again.")
    arc: Annotated[float | None, number(0, 180)] = _key(
        "The width of the front arc, and of the rear, in degrees."
    )
    end_on_fraction: Fraction = _key("The part of its dice that a vessel fires into those arcs.")
    acceleration: Annotated[tuple[int, ...] | None, Read(rule_values.acceleration, **_FIGURES)] = (
        _key("The most by which speed may change in a turn: one number, or one for each class.")
    )
    damage_bands: Annotated[tuple[int, ...] | None, Read(rule_values.damage_bands, **_FIGURES)] = (
        _key("The per cent of its hull that a vessel has lost as each of the three bands begins.")
    )
    boarding_reach: Annotated[float | None, number(0, limits.BOARDING_REACH_CM)] = _key(
        "The widest gap that can be boarded across, in cm."
    )
    boarding_bonus: Annotated[int | None, whole(-limits.BOARDING_BONUS, limits.BOARDING_BONUS)] = (
        _key("Added to the attacker's die in a boarding.")
    )
    civilian_fraction: Fraction = _key("The part of a warship's hull and guns that a civilian has.")
    notes: Annotated[str | None, Read(rule_values.notes, type=["string", "array"])] = _key(
        "Rules in your own words. They are printed, but not enforced or playtested."
    )
    classes: ClassesEntry | None = _key("Changes to the class table.", alias="class")


class TerrainEntry(Entry):
    """A rock or a cloud: our own expansion. It needs format 2."""

    kind: Annotated[TerrainKind, one_of(get_args(TerrainKind))] = _key(
        "A rock stops bases and shots. A cloud halves the dice of a shot through it.", ...
    )
    at: Annotated[tuple[float, float], _PLACE] = _key(
        "Its centre: cm east and north of the south-west corner.", ...
    )
    radius: Annotated[float, number(*limits.TERRAIN_RADII_CM)] = _key("In cm.", ...)


class SideEntry(Entry):
    """More about a side that some ship is on."""

    name: Name = _key("The side, as its ships name it.", ...)
    handicap: Annotated[float, number(-limits.VICTORY_POINTS, limits.VICTORY_POINTS)] = _key(
        "Victory points that it starts with.", 0
    )
    role: OptionalName = _key('Its part in the scenario, such as "raiders".')
    orders: Prose = _key("Its orders, for the briefing.")


class ShipEntry(ValuesEntry):
    """One vessel, as it enters the battle."""

    class_number: Annotated[int, CLASS] = _key("I to V, or 1 to 5.", ..., alias="class")
    id: Name = _key("A short label that orders and plots use, such as A1.", "")
    name: Name = _key("Its name.", "")
    side: Name = _key("The side that it is on.", "")
    civilian: Flag = _key("Halves its class's hull and gun dice.", False)
    fort: Flag = _key("It never moves, and its guns bear all round. It needs format 2.", False)
    base_mm: Annotated[float | None, _BASE] = _key("Its own base across the flats, in mm.")
    at: Place = _key("The centre of its base: cm east and north of the south-west corner.")
    heading: Annotated[float, number(-limits.DEGREES, limits.DEGREES)] = _key(
        "Degrees clockwise from north.", 0
    )
    speed: Annotated[int, whole(0, limits.SPEED)] = _key("Its speed in the turn before.", 0)
    damage: Annotated[int, whole(0, limits.HULL)] = _key("Damage already taken.", 0)
    arrives: TurnNumber = _key("The turn on which it is set down, if it comes late.")
    design: OptionalName = _key('What its variant is called, such as "fast cruiser".')
    player: OptionalName = _key("Who commands it.")
    owner: OptionalName = _key('Whose model it is: a name, or "club". It needs format 2.')
    model: OptionalName = _key("The model that stands in for it. It needs format 2.")


class ObjectiveEntry(Entry):
    """A way to score. Any objective replaces the whole of the standard scoring."""

    kind: Annotated[ObjectiveKind, one_of(get_args(ObjectiveKind))] = _key("What scores.", ...)
    side: OptionalName = _key("The side that has this objective. Left out, every side has it.")
    ships: list[Name] | None = _key("The vessels that count, by id.")
    share: Annotated[float | None, number(0, limits.SHARE)] = _key(
        "Each vessel is worth its points times this."
    )
    points: Annotated[float | None, number(0, limits.VICTORY_POINTS)] = _key(
        "Victory points for each vessel, or for each turn that a place is held."
    )
    per_hit: PerBox = _key("For `damage`: victory points for each hull box struck.")
    per_box: PerBox = _key(
        "For `rout`, `leave` and `protect`: victory points for each hull box that is left."
    )
    edge: Annotated[Edge | None, one_of(get_args(Edge))] = _key("The edge to leave by.")
    at: Place = _key("The centre of the place to hold.")
    radius: Annotated[float | None, number(1, limits.LENGTH_CM)] = _key(
        "The radius of the place to hold, in cm."
    )
    wins_at: Annotated[int | None, whole(1, limits.SHIPS)] = _key(
        "So many vessels, or turns held, win outright."
    )


class OrderEntry(Entry):
    """One vessel's turn. Vessels at equal speeds move in the order listed."""

    ship: Name = _key("The vessel's id.", ...)
    speed: Annotated[int | None, whole(0, limits.SPEED)] = _key("Its written speed.")
    plot: Prose = _key('Its move, such as "R 1 R 1 | R 2 fire B1 2".')
    hits: Annotated[int | None, whole(0, limits.HITS)] = _key("What its gun dice gave.")
    captured: Flag | None = _key("Whether it won its boarding roll.")
    rolled: Prose = _key("What `referee --roll` threw for, in case the orders change afterwards.")


class TurnEntry(Entry):
    """One turn. A vessel with no order holds its course."""

    order: list[OrderEntry] = _key("The vessels' orders.", [])


class UnfinishedEntry(TurnEntry):
    """A turn that is being played a move at a time. It needs format 2."""

    turn: Annotated[int, whole(1, limits.TURNS)] = _key("Its number.", ...)
    moves: Annotated[int | None, whole(0, 2 * limits.SHIPS)] = _key(
        "The moves made, once speeds are revealed."
    )
    steps: Annotated[int, whole(0, limits.PROSE_CHARACTERS)] = _key("Of the next move.", 0)


class LogLine(Entry):
    """One line in the books of a game on a real table. It needs format 2."""

    turn: Annotated[int, whole(1, limits.TURNS)] = _key("The turn that it belongs to.", ...)
    kind: Annotated[EntryKind, one_of(get_args(EntryKind))] = _key("What happened.", ...)
    ship: OptionalName = _key("The vessel's id.")
    speed: Annotated[int | None, whole(0, limits.SPEED)] = _key("Its written speed.")
    tie: Annotated[int | None, whole(0, limits.TIE)] = _key("At one speed, the lowest moves first.")
    target: OptionalName = _key("The vessel that it fires at or boards.")
    arc: Annotated[Arc | None, one_of(get_args(Arc))] = _key("The arc that the target is in.")
    hits: Annotated[int | None, whole(0, limits.HITS)] = _key("What its gun dice gave.")
    captured: Flag | None = _key("Whether it won its boarding roll.")
    edge: Annotated[Edge | None, one_of(get_args(Edge))] = _key("The edge that it leaves by.")
    cloud: Flag | None = _key("Whether the shot goes through a cloud.")
    mark: Annotated[int | None, whole(1, limits.OBJECTIVES)] = _key("Which place to be held.")
    ships: list[Name] | None = _key("The vessels within that place as the turn ends.")
    rolled: Flag = _key("Whether the program rolled for it.", False)
    by: Prose = _key("Who entered it.")
    struck: Flag = _key("Whether it is struck out, and does not count.", False)
    struck_by: Prose = _key("Who struck it out.")


class SideBalanceEntry(Entry):
    """One side's scores in the playtest, as fractions."""

    name: Name = _key("The side.", ...)
    target: Share = _key("The score aimed for.", ...)
    score: Share = _key("Its score under admirals.", ...)
    score_low: Share = _key("The low end of that score's 95% interval.", ...)
    score_high: Share = _key("The high end of that score's 95% interval.", ...)
    brawler: Share = _key("Its score under brawlers.", ...)
    skirmisher: Share = _key("Its score under skirmishers.", ...)
    searched: OptionalShare = _key("Its score under the `searcher`.")
    searched_low: OptionalShare = _key("The low end of that score's 95% interval.")
    searched_high: OptionalShare = _key("The high end of that score's 95% interval.")
    plan: Prose = _key("The best plan that was found for it.")
    plan_score: OptionalShare = _key("That plan's score against the admiral.")


class BalanceEntry(Entry):
    """What a playtest by computer captains measured. `generate` writes this."""

    games: Annotated[int, whole(1, LARGEST_INTEGER)] = _key("Games played by admirals.", ...)
    seed: Annotated[int, _SEED] = _key("The seed of their dice.", ...)
    draw: Share = _key("The share of games drawn.", ...)
    mean_turns: Turns = _key("The mean length of a game.", ...)
    first_shot: Turns = _key("The mean turn of the first shot.", ...)
    shortfalls: list[Annotated[str, _PROSE]] = _key("The aims that it missed.", [])
    of: Annotated[str, _PROSE] | None = _key("A fingerprint of the battle that was measured.")
    searcher: OptionalName = _key("The sea-lord who fought it too.")
    searched_games: Annotated[int | None, whole(1, LARGEST_INTEGER)] = _key("His games.")
    sides: list[SideBalanceEntry] = _key("Each side's scores.", ..., alias="side")


class RulesFile(Entry):
    format: Annotated[int, whole(1, FORMAT)] = _key("The version of this format.", 1)
    rules: RulesEntry | None = _key("House rules.")


class BattleFile(RulesFile):
    """A fleet, a scenario or a game in progress."""

    model_config = ConfigDict(title="etherflyer battle file")

    title: OptionalName = _key("The battle's name.")
    kind: OptionalName = _key("The kind of scenario that it was generated as.")
    command: Prose = _key("The command that generated it.")
    turn_limit: TurnNumber = _key("The game ends after this turn.")
    dice_seed: Annotated[int | None, _SEED] = _key("Makes the dice repeatable, and so foreseeable.")
    on_table: Flag = _key("Fought with models, so that it has a log in place of turns.", False)
    situation: Prose = _key("The story, for the briefing.")
    table: TableEntry | None = _key("The playing surface.")
    terrain: list[TerrainEntry] = _key("Rocks and clouds.", [])
    side: list[SideEntry] = _key("Handicaps, roles and orders.", [])
    ship: list[ShipEntry] = _key("The vessels.", ...)
    objective: list[ObjectiveEntry] = _key("Ways to score.", [])
    balance: BalanceEntry | None = _key("The measured balance.")
    turn: list[TurnEntry] = _key("The turns played or planned.", [])
    unfinished: UnfinishedEntry | None = _key("The turn in play.")
    log: list[LogLine] = _key("The books of a game on a real table.", [])
