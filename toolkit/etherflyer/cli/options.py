"""Options, and groups of them, that several commands take."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial, wraps
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any

import typer

from etherflyer.errors import InputError, option
from etherflyer.files import values
from etherflyer.files.reading import reading_as
from etherflyer.generate.request import Request
from etherflyer.printing.options import PRINT_OPTIONS, PrintOptions
from etherflyer.rules import limits
from etherflyer.service.options import OPTIONS, command_words
from etherflyer.service.picture_file import PictureFile
from etherflyer.service.vessels import Described

KEYWORD = inspect.Parameter.KEYWORD_ONLY
# What is typed for each kind of printing option, and what stands for it in the help.
_PRINT_KINDS: dict[str, tuple[Any, str | None]] = {
    "switch": (bool, None),
    "choice": (str, None),
    "length": (str, "SIZE"),
    "number": (int, "N"),
    "colour": (str, "COLOUR"),
    "name": (str, "NAME"),
    "file": (Path, "FILE"),
    "folder": (Path, "DIR"),
}


def flag(
    text: str, metavar: str | None = None, panel: str | None = None, *names: str, **more: Any
) -> Any:
    """An option, which is named after its parameter unless `names` are given."""
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=panel, **more)


def number(least: int, most: int | None, text: str, panel: str | None = None, *names: str) -> Any:
    def read(typed: object) -> int:
        try:
            return values.whole(typed, least, limits.SEED if most is None else most)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return flag(text, "N", panel, *names, parser=read)


def switch(name: str, text: str, panel: str | None = None) -> Any:
    return flag(text, None, panel, name)


def with_groups(command: Callable[..., None]) -> Any:
    """Lets a parameter be `Annotated` with a function, whose own parameters are the options.

    The command is then given what that function makes of them. Groups may share an option. Any
    command that takes a file to read is given `--encoding` too.
    """
    own = inspect.signature(command).parameters
    marks = {name: getattr(one.annotation, "__metadata__", [None])[0] for name, one in own.items()}
    groups = {name: mark for name, mark in marks.items() if inspect.isfunction(mark)}
    parts = {name: inspect.signature(group).parameters for name, group in groups.items()}
    every = {key: one for name in own for key, one in parts.get(name, {name: own[name]}).items()}

    if every.keys() & {"file", "rules_file"}:
        every["encoding"] = inspect.Parameter(
            "encoding", KEYWORD, default=None, annotation=Encoding
        )

    def run(encoding: str | None = None, **given: Any) -> None:
        made = {name: groups[name](**{key: given[key] for key in parts[name]}) for name in groups}
        with reading_as(encoding):
            command(**{name: made[name] if name in made else given[name] for name in own})

    return signed(
        wraps(command)(run), {key: (one.annotation, one.default) for key, one in every.items()}
    )


def signed(function: Any, parameters: Mapping[str, tuple[object, object]]) -> Any:
    """A function that Typer takes to have these parameters, each with its type and default."""
    function.__annotations__ = {name: hint for name, (hint, _) in parameters.items()}
    keyword = partial(inspect.Parameter, kind=KEYWORD)
    listed = (
        keyword(name, annotation=hint, default=usual) for name, (hint, usual) in parameters.items()
    )
    function.__signature__ = inspect.Signature(list(listed))
    return function


def needs(other: str, value: object, **given: object) -> None:
    """Refuse options that mean nothing without another, rather than ignore them."""
    for name in (name for name, each in given.items() if each is not None and each is not False):
        if value is None:
            raise InputError(f"{option(name)} needs {other} too.")


def request_option(name: str) -> Any:
    """The type of a parameter for one of a request's options."""
    heading, kind, placeholder, text = OPTIONS[name]
    (names,) = command_words(name)
    if kind is bool and getattr(Request, name) is not False:
        names += f"/{command_words(name, False)[0]}"
    return Annotated[kind | None, flag(text, placeholder, heading, names, show_default=False)]


Json = Annotated[bool, switch("--json", "Print JSON, one object per line.")]
Force = Annotated[
    bool, switch("--force", "Replace files that exist already, or write in a read-only one.")
]
RulesFile = Annotated[Path | None, flag(OPTIONS["rules_file"].help, "FILE", None, "--rules")]
Encoding = Annotated[str | None, flag("Of files that are misread, such as cp1250.", "NAME")]
Fonts = Annotated[list[Path] | None, flag(PRINT_OPTIONS["fonts"].help, "FILE")]
BattleFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A battle file, or the name of a ready scenario.")
]
Civilian = Annotated[bool, switch("--civilian", "Halve its hull and gun dice.", "Vessel")]
Hull = Annotated[int | None, number(1, limits.HULL, "A variant's hull.", "Vessel")]
Guns = Annotated[int | None, number(0, limits.GUNS, "Its gun dice.", "Vessel")]
Damage = Annotated[int, number(0, limits.HULL, "Damage already taken.", "Vessel")]


def _variant(
    civilian: Civilian = False,
    hull: Hull = None,
    guns: Guns = None,
    max_speed: Annotated[
        int | None, number(0, limits.SPEED, "Its maximum speed.", "Vessel")
    ] = None,
    turn: Annotated[int | None, number(0, limits.TURN, "Its Turn.", "Vessel")] = None,
    damage: Damage = 0,
) -> Described:
    return Described("", civilian, hull, guns, max_speed, turn, damage)


def _picture(
    picture: Annotated[Path | None, flag("Draw it: SVG, PNG or PDF.", "FILE")] = None,
    font: Fonts = None,
    force: Force = False,
) -> PictureFile | None:
    return PictureFile(picture, font or (), force) if picture else None


def print_options(*names: str) -> Any:
    """A group of the options of printing. Lengths stay as typed, for the service to read."""

    def group(**given: Any) -> PrintOptions:
        lists = (name for name in names if PRINT_OPTIONS[name].several)
        given.update({name: tuple(given[name] or ()) for name in lists})
        return PrintOptions(**given)

    return signed(group, {name: _print_option(name) for name in names})


def _print_option(name: str) -> tuple[object, object]:
    about, usual = PRINT_OPTIONS[name], getattr(PrintOptions, name)
    kind, placeholder = _PRINT_KINDS[about.kind]
    if about.kind == "choice":
        placeholder = "|".join(about.choices)
    if about.kind == "length" and usual is not None:
        usual = f"{usual:g}mm"
    if about.several:
        kind, usual = GenericAlias(list, kind), None
    typed = flag(about.help, placeholder, about.heading, f"--{about.flag}")
    return Annotated[kind | None, typed], usual


Variant = Annotated[Described, _variant]
Picture = Annotated[PictureFile | None, _picture]
Printing = Annotated[
    PrintOptions, print_options("paper", "ink_saving", "fonts", "templates", "secrets")
]
