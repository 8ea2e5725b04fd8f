"""`generate`, `fleet` and `rebalance`: new scenarios and fleets, and fairer ones."""

from pathlib import Path
from typing import Annotated, Any

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag, number, request_option, signed, switch
from etherflyer.cli.output import progress, say, show
from etherflyer.generate.request import DEFAULT_KIND
from etherflyer.service.options import OPTIONS, SCENARIO_ONLY, request_from


def _request_options(*left_out: str) -> Any:
    wanted = {name: (request_option(name), None) for name in OPTIONS if name not in left_out}
    return signed(lambda **typed: typed, wanted)


def generate(
    *,
    kind: Annotated[
        str, typer.Argument(help="A kind that `etherflyer scenarios` lists, or a recipe file.")
    ] = DEFAULT_KIND,
    out: Annotated[
        Path | None, flag("By default, output/KIND-SEED.", "DIR", None, "--out", "-o")
    ] = None,
    typed: Annotated[dict[str, Any], _request_options()],
    printing: options.Printing,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Make a playtested scenario, with its briefing and a pack to print.

    Examples:

    \b
      etherflyer generate
      etherflyer generate convoy --seed 7 --table 4x4ft --paper letter
      etherflyer generate melee --sides 5 --from models.xlsx
      etherflyer generate --against my-fleet.toml --length 2h
    """
    from etherflyer.service.generating import make_scenario

    with progress("Playtesting") as bar:
        made = make_scenario(request_from(typed | {"kind": kind}), printing, out, force, bar)
    show(made, as_json)


def fleet(
    typed: Annotated[dict[str, Any], _request_options(*SCENARIO_ONLY)],
    out: Annotated[
        Path | None, flag("Save them as a battle file.", "FILE", None, "--out", "-o")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Make unlike, evenly matched fleets of equal points, with no scenario.

    Examples:

    \b
      etherflyer fleet --points 100
      etherflyer fleet --points 60 --sides 3 --from models.csv --out fleets.toml
      etherflyer fleet --against my-fleet.toml --powers France
    """
    from etherflyer.service.generating import make_fleets

    with progress("Playtesting") as bar:
        made = make_fleets(request_from(typed | {"fleets_only": True}), out, force, bar)
    show(made, as_json)
    if not (out or as_json):
        say(f"To save these, give the same command with --seed {made.seed} --out fleets.toml")


def rebalance(
    file: options.BattleFile,
    printing: options.Printing,
    out: Annotated[
        Path | None, flag("By default, output/NAME-rebalanced.", "DIR", None, "--out", "-o")
    ] = None,
    keep_ships: Annotated[bool, switch("--keep-ships", "Change only the scoring.")] = False,
    thorough: Annotated[bool, switch("--thorough", OPTIONS["thorough"].help)] = False,
    tilt: Annotated[str | None, flag(OPTIONS["tilt"].help, "A:B")] = None,
    seed: Annotated[int, number(0, None, "For the search's dice.")] = 0,
    rules_file: options.RulesFile = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Make a scenario fair with as little change as will do, and write a copy with its pack.

    Examples:

    \b
      etherflyer rebalance my-scenario.toml
      etherflyer rebalance starter --tilt 60:40 --keep-ships --out newcomer
    """
    from etherflyer.service.generating import rebalance_file

    with progress("Playtesting") as bar:
        made = rebalance_file(
            file, printing, out, tilt, seed, keep_ships, thorough, rules_file, force, bar
        )
    show(made, as_json)
