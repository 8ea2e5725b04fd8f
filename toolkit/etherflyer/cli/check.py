"""`check`: one vessel's plot, at the table."""

from typing import Annotated

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag, number, switch
from etherflyer.cli.output import show
from etherflyer.errors import InputError, remark
from etherflyer.rules import limits
from etherflyer.service.options import house_rules_in

AT_THE_TABLE = "At the table"
OTHER = (
    'Another vessel: "ID DISTANCE BEARING HEADING", in cm between centres and degrees clockwise '
    "from your bow, or by the clock: 3:00. Add speed=N, class=C, damage=N, base=SIZE, hulk, "
    "fort or friend. Write gap=CM for a distance between the bases. Repeat for more."
)
PIECE = (
    'A rock or a cloud: "KIND DISTANCE BEARING RADIUS", measured to its centre. Repeat for more.'
)
TO = (
    'Find a plot to "DISTANCE BEARING HEADING" or "ahead=N starboard=N heading=N". Leave the '
    "heading out to face any way, and --speed out to try every legal one."
)


def check(
    plot: Annotated[
        str | None, typer.Argument(metavar="PLOT", help='Such as "R 1 R 1 | R 4", with the quotes.')
    ] = None,
    *,
    class_name: Annotated[str, flag("I to V, or 1 to 5.", "CLASS", None, "--class", "-c")],
    speed: Annotated[
        int | None, number(0, limits.SPEED, "This turn.", None, "--speed", "-s")
    ] = None,
    was: Annotated[int | None, number(0, limits.SPEED, "Its speed last turn.")] = None,
    owed: Annotated[float, flag("1 if last turn ended with a change.", "CM")] = 0,
    variant: options.Variant,
    base: Annotated[str | None, flag("Such as 38mm or 1.5in.", "SIZE", "Vessel")] = None,
    others: Annotated[list[str] | None, flag(OTHER, "VESSEL", AT_THE_TABLE, "--other")] = None,
    terrain: Annotated[list[str] | None, flag(PIECE, "PIECE", AT_THE_TABLE)] = None,
    to: Annotated[str | None, flag(TO, "SPOT", AT_THE_TABLE)] = None,
    reach: Annotated[bool, switch("--reach", "Find everywhere it can end.", AT_THE_TABLE)] = False,
    picture: options.Picture,
    rules_file: options.RulesFile = None,
    as_json: options.Json = False,
) -> None:
    """Check one vessel's plot or its shot, or find a plot. It needs no file.

    Examples:

    \b
      etherflyer check "R1R1|R4" --class III --speed 12
      etherflyer check --class III --other "B1 20 3:00 12:00"
      etherflyer check "4 fire B1 2 | 6" -c III --speed 12 --other "B1 25 20 180"
      etherflyer check -c IV --was 14 --to "ahead=6 port=8 heading=-120"
      etherflyer check -c V --speed 20 --reach --picture reach.png
    """
    from etherflyer.service.checking import check_move, situation_from

    last, moves = speed if was is None else was, (plot is not None) + (to is not None) + reach
    if moves > 1 or not (moves or others):
        raise InputError(
            'Give one of a plot (such as "R1R1|R4"), --to SPOT and --reach, '
            "or --other alone for the range and the odds."
        )
    if moves and (last is None or (plot is not None and speed is None)):
        raise InputError("Give the vessel's speed this turn with --speed.")
    vessel, rules = variant._replace(class_name=class_name), house_rules_in(rules_file)
    situation = situation_from(vessel, last or 0, owed, base, others or (), rules, terrain or ())
    if not moves:
        from etherflyer.service.sighting import check_range

        if last is not None:
            remark("With no plot, this is the shot from where the vessels stand, at any speed.")
        show(check_range(situation, picture), as_json)
        return
    show(result := check_move(situation, speed, plot, to, picture), as_json)
    raise typer.Exit(int(not result.legal))
