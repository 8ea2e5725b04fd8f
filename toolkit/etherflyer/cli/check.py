"""`etherflyer check`: one vessel's plot, at the table."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from etherflyer.cli import common
from etherflyer.cli.easel import Easel, Picture, easel
from etherflyer.cli.printing import Fonts
from etherflyer.errors import InputError
from etherflyer.rules import limits
from etherflyer.rules.manoeuvres import STRAIGHT_BETWEEN

if TYPE_CHECKING:
    from etherflyer.referee.single.check import Checked, Situation

app = typer.Typer()

AT_THE_TABLE = "At the table"

Plot = Annotated[
    str | None,
    typer.Argument(metavar="PLOT", help="Such as 'R 1 R 1 | R 4', in quotes because of the '|'."),
]
Speed = Annotated[
    int | None,
    typer.Option(
        "--speed", "-s", min=0, max=limits.SPEED, metavar="N", help="Its speed this turn."
    ),
]
Was = Annotated[
    int | None,
    typer.Option(
        min=0, max=limits.SPEED, metavar="N", help="Its speed last turn, if not the same."
    ),
]
Owed = Annotated[
    float,
    typer.Option(metavar="CM", help="Straight cm still owed: 1 if last turn ended with a change."),
]
BaseSize = Annotated[
    str | None,
    typer.Option(metavar="SIZE", help="Its base, such as 38mm or 1.5in.", rich_help_panel="Vessel"),
]
Others = Annotated[
    list[str] | None,
    typer.Option(
        "--other",
        metavar="VESSEL",
        help="Another vessel: 'ID DISTANCE BEARING HEADING', in cm between centres and degrees "
        "clockwise from your bow. Add speed=N, class=C, damage=N, base=SIZE, hulk or friend. "
        "Write gap=CM for a distance between the bases. Repeat for more.",
        rich_help_panel=AT_THE_TABLE,
    ),
]
To = Annotated[
    str | None,
    typer.Option(
        metavar="SPOT",
        help="Find a plot to 'DISTANCE BEARING HEADING' or 'ahead=N starboard=N heading=N'. "
        "Leave the heading out to face any way, and --speed out to try every legal one.",
        rich_help_panel=AT_THE_TABLE,
    ),
]
ShowReach = Annotated[
    bool,
    typer.Option(
        "--reach", help="Find everywhere it can end the turn.", rich_help_panel=AT_THE_TABLE
    ),
]


@app.command()
def check(
    plot: Plot = None,
    *,
    class_name: common.ClassOption,
    speed: Speed = None,
    was: Was = None,
    owed: Owed = 0,
    civilian: common.Civilian = False,
    hull: common.Hull = None,
    guns: common.Guns = None,
    max_speed: common.MaxSpeed = None,
    turn: common.TurnValue = None,
    damage: common.Damage = 0,
    base: BaseSize = None,
    others: Others = None,
    to: To = None,
    reach: ShowReach = False,
    picture: Picture = None,
    font: Fonts = None,
    rules_file: common.RulesFile = None,
    force: common.Force = False,
    as_json: common.Json = False,
) -> None:
    """Check one vessel's plot, or find one. It needs no file and no coordinates.

    Examples:

    \b
      etherflyer check "R1R1|R4" --class III --speed 12
      etherflyer check "4 fire B1 2 | 6" -c III --speed 12 --other "B1 25 20 180"
      etherflyer check -c IV --was 14 --to "ahead=6 port=8 heading=-120"
      etherflyer check -c V --speed 20 --reach --picture reach.png
    """
    from etherflyer.referee.single.check import Situation, check_plot
    from etherflyer.referee.single.relative_position import parse_base, parse_other

    last = speed if was is None else was
    if (plot is not None) + (to is not None) + reach != 1:
        raise InputError('Give one of a plot (such as "R1R1|R4"), --to SPOT and --reach.')
    if last is None or (plot is not None and speed is None):
        raise InputError("Give the vessel's speed this turn with --speed.")
    if not 0 <= owed <= STRAIGHT_BETWEEN:
        raise InputError(f"--owed must be from 0 to {STRAIGHT_BETWEEN} cm.")
    rules = common.house_rules(rules_file)
    vessel = common.vessel_from(class_name, civilian, hull, guns, max_speed, turn, damage, rules)
    base_mm = rules.base_mm if base is None else parse_base(base)
    ships = tuple(parse_other(text, base_mm / 10, rules) for text in others or ())
    situation = Situation(vessel, last, damage, owed, base_mm, ships, rules)
    drawing = easel(picture, font, force)
    if plot is not None and speed is not None:
        _show(check_plot(situation, speed, plot), None, drawing, as_json)
    elif to is not None:
        _show_route(situation, speed, to, drawing, as_json)
    else:
        _show_reach(situation, speed, drawing, as_json)


def _show_route(
    situation: "Situation",
    speed: int | None,
    to: str,
    drawing: Easel | None,
    as_json: bool,
) -> None:
    from etherflyer.referee.single.check import route_to
    from etherflyer.referee.single.relative_position import parse_spot

    spot = parse_spot(to)
    checked = route_to(situation, spot, speed)
    _show(checked, math.dist(checked.end.at, spot.at), drawing, as_json)


def _show(checked: "Checked", miss: float | None, drawing: Easel | None, as_json: bool) -> None:
    from etherflyer.referee.wording import checked_lines
    from etherflyer.service.rulings import checked_data
    from etherflyer.words.figures import cm

    if drawing:
        from etherflyer.printing.pictures.render import referee_picture

        drawing.draw(referee_picture, checked.review.ruling)
    if as_json:
        common.emit_json(checked_data(checked) | ({} if miss is None else {"miss": round(miss, 6)}))
    else:
        nearest = [] if miss is None else [f"The nearest plot ends {cm(miss)} from that spot."]
        common.say("\n".join(nearest + checked_lines(checked)))
    if not checked.review.ruling.legal:
        raise typer.Exit(1)


def _show_reach(
    situation: "Situation", speed: int | None, drawing: Easel | None, as_json: bool
) -> None:
    from etherflyer.referee.single.check import reach
    from etherflyer.referee.wording import reach_lines
    from etherflyer.service.rulings import reach_data

    found = reach(situation, speed)
    if drawing:
        from etherflyer.printing.pictures.render import reach_picture

        drawing.draw(reach_picture, found)
    if as_json:
        common.emit_json(reach_data(found))
    else:
        common.say("\n".join(reach_lines(found)))
