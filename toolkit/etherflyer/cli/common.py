"""Options and ways of showing results that the commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from etherflyer.errors import InputError
from etherflyer.files.values import parse_class
from etherflyer.rules import limits
from etherflyer.rules.vessels import STANDARD_RULES, HouseRules, Vessel, build_vessel
from etherflyer.words.quoting import plain

if TYPE_CHECKING:
    from rich.console import Console

    from etherflyer.battle.model import Battle

Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object per line.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that already exist.")]
RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="Use the house rules in this TOML file."),
]


BattleFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A battle file, or the name of a ready scenario.")
]


def _vessel_option(flag: str, text: str, least: int, most: int) -> object:
    return typer.Option(flag, min=least, max=most, metavar="N", help=text, rich_help_panel="Vessel")


ClassOption = Annotated[
    str, typer.Option("--class", "-c", metavar="CLASS", help="I to V, or 1 to 5.")
]
Civilian = Annotated[
    bool, typer.Option("--civilian", help="Halve its hull and gun dice.", rich_help_panel="Vessel")
]
Hull = Annotated[int | None, _vessel_option("--hull", "A variant's hull.", 1, limits.HULL)]
Guns = Annotated[int | None, _vessel_option("--guns", "A variant's gun dice.", 0, limits.GUNS)]
MaxSpeed = Annotated[
    int | None, _vessel_option("--max-speed", "A variant's maximum speed.", 0, limits.SPEED)
]
TurnValue = Annotated[int | None, _vessel_option("--turn", "A variant's Turn.", 0, limits.TURN)]
Damage = Annotated[int, _vessel_option("--damage", "Damage already taken.", 0, limits.HULL)]


def house_rules(path: Path | None) -> HouseRules:
    if path is None:
        return STANDARD_RULES
    from etherflyer.files.battle.reader import read_house_rules

    return read_house_rules(path)


def battle_from(path: Path, rules_file: Path | None) -> "Battle":
    from etherflyer.files.shelf import load_battle

    battle = load_battle(path)
    return replace(battle, rules=house_rules(rules_file)) if rules_file else battle


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before the errors of code that knows nothing of files."""
    try:
        yield
    except InputError as error:
        raise InputError(*(f"{path}: {problem}" for problem in error.problems)) from None


def remark_on_dice(path: Path, battle: "Battle", upto: int | None = None) -> None:
    """Say so if a game is to be played on from turns whose dice were never rolled."""
    if not battle.turns:
        return
    from etherflyer.referee.game import play_battle

    with naming(path):
        ruling = play_battle(battle, upto)
    turns = [shot.turn for shot in ruling.shots if shot.dice and shot.hits is None]
    turns += [one.turn for one in ruling.boardings if one.captured is None and not one.hulk]
    if turns and ruling.legal:
        warn(
            f"{path}: turn {min(turns)} has dice still to roll, which are taken to fail. "
            "`referee --roll` rolls them."
        )


def vessel_from(
    class_name: str,
    civilian: bool,
    hull: int | None,
    guns: int | None,
    max_speed: int | None,
    turn: int | None,
    damage: int,
    rules: HouseRules,
) -> Vessel:
    """The vessel that the shared options describe, if it can have taken that damage."""
    vessel = build_vessel(
        parse_class(class_name),
        civilian=civilian,
        hull=hull,
        guns=guns,
        max_speed=max_speed,
        turn=turn,
        rules=rules,
    )
    if damage > vessel.hull:
        raise InputError(f"Damage {damage} is more than this vessel's hull of {vessel.hull}.")
    return vessel


def emit_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False), flush=True)


def say(text: str = "") -> None:
    """A result, on standard output. It is never markup."""
    print(plain(text), flush=True)


def warn(text: str) -> None:
    """An error or a remark on progress, on standard error."""
    print(plain(text), file=sys.stderr, flush=True)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that takes every string as plain text."""
    from rich.console import Console

    # A pipe has no width, so nothing need be folded to fit one.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 10_000
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]], align: str = "") -> None:
    """A table of plain cells. `align` has an "l" or "r" for each column; the rest are "l"."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for header, side in zip(headers, align.ljust(len(headers)), strict=True):
        table.add_column(plain(header), justify="right" if side == "r" else "left", overflow="fold")
    for row in rows:
        table.add_row(*(plain(str(cell)) for cell in row))
    screen = console()
    with screen.capture() as drawn:
        screen.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()), flush=True)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal's standard error, moved by calling the result with (done, total)."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(plain(description)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
