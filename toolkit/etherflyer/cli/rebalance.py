"""`etherflyer rebalance`: a scenario that a player has edited, made fair again."""

from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli import common, generate
from etherflyer.cli import generate_options as options
from etherflyer.cli.printing import Fonts, InkSaving, Paper, TemplateFolder
from etherflyer.files.storage import check_writable
from etherflyer.printing.options import PrintOptions

app = typer.Typer()


@app.command()
def rebalance(
    file: common.BattleFile,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="DIR", help="By default, output/NAME-rebalanced."),
    ] = None,
    keep_ships: Annotated[
        bool, typer.Option("--keep-ships", help="Change only the scoring, never a vessel.")
    ] = False,
    tilt: options.Tilt = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For the search's dice.")] = 0,
    paper: Paper = PrintOptions.paper,
    ink_saving: InkSaving = False,
    font: Fonts = None,
    templates: TemplateFolder = None,
    rules_file: common.RulesFile = None,
    force: common.Force = False,
    as_json: common.Json = False,
) -> None:
    """Make a scenario fair with as little change as will do, and write a copy with its pack.

    Examples:

    \b
      etherflyer rebalance my-scenario.toml
      etherflyer rebalance starter --tilt 60:40 --keep-ships --out newcomer
    """
    from etherflyer.generate import rebalance as search
    from etherflyer.generate.request import parse_tilt

    battle, shares = common.battle_from(file, rules_file), parse_tilt(tilt) if tilt else ()
    printing = PrintOptions(paper, ink_saving, fonts=tuple(font or ()), templates=templates)
    generate.check_printing(printing, battle)
    folder = out or Path("output", f"{_name_of(file)}-rebalanced")
    paths = [folder / name for name in generate.SCENARIO_FILES]
    check_writable(paths, force=force)
    with common.naming(file), common.progress("Playtesting") as progress:
        result = search.rebalance(
            battle, seed=seed, tilt=shares, keep_ships=keep_ships, progress=progress
        )
    generate.write_scenario(result.battle, printing, paths, force)
    generate.report(result.battle, seed, paths, as_json, result.changes)


def _name_of(file: Path) -> str:
    """Every generated battle file has the same name, so its folder's is used."""
    return file.absolute().parent.name if file.name == generate.SCENARIO_FILES[0] else file.stem
