"""`generate` and `fleet`: new scenarios and fleets. `scenarios`: those that come ready."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from etherflyer.cli import common
from etherflyer.cli import generate_options as options
from etherflyer.cli.common import emit_json, say, show_table
from etherflyer.cli.printing import Fonts, InkSaving, Paper, TemplateFolder
from etherflyer.errors import InputError
from etherflyer.files.storage import check_writable, write_files
from etherflyer.printing.options import PrintOptions

if TYPE_CHECKING:
    from etherflyer.battle.model import Battle
    from etherflyer.generate.request import Request

app = typer.Typer()

SCENARIO_FILES = ("scenario.toml", "briefing.md", "map.svg", "pack.pdf")


def _out(metavar: str, text: str) -> Any:
    return typer.Option("--out", "-o", metavar=metavar, help=text, show_default=False)


@app.command()
def generate(
    kind: Annotated[
        str, typer.Argument(help="A kind that `etherflyer scenarios` lists, or a recipe file.")
    ] = "fleet-action",
    seed: options.Seed = None,
    out: Annotated[
        Path | None, _out("DIR", "Where to write; output/KIND-SEED if left out.")
    ] = None,
    points: options.Points = None,
    sides: options.Sides = None,
    ships: options.Ships = None,
    players: options.Players = None,
    classes: options.Classes = None,
    civilians: options.Civilians = None,
    variants: options.Variants = True,
    designs: options.Designs = None,
    powers: options.Powers = None,
    mirror: options.Mirror = False,
    collection: options.Collection = None,
    shared: options.Shared = False,
    against: options.Against = None,
    table: options.TableSize = None,
    length: options.Length = None,
    turns: options.Turns = None,
    paper: Paper = PrintOptions.paper,
    ink_saving: InkSaving = False,
    font: Fonts = None,
    templates: TemplateFolder = None,
    tilt: options.Tilt = None,
    playtest: options.Playtest = True,
    rules_file: common.RulesFile = None,
    force: common.Force = False,
    json: common.Json = False,
) -> None:
    """Make a playtested scenario, with its briefing and a pack to print.

    Examples:

    \b
      etherflyer generate
      etherflyer generate convoy --seed 7 --table 4x4ft --paper letter
      etherflyer generate melee --sides 5 --from models.xlsx
      etherflyer generate --against my-fleet.toml --length 2h
    """
    from etherflyer.generate.recipes.reader import load_recipe

    request = options.request_from(
        kind=kind,
        seed=seed,
        points=points,
        sides=sides,
        ships=ships,
        players=players,
        classes=classes,
        civilians=civilians,
        variants=variants,
        designs=designs,
        powers=powers,
        mirror=mirror,
        collection=collection,
        shared=shared,
        against=against,
        table=table,
        length=length,
        turns=turns,
        tilt=tilt,
        playtest=playtest,
        rules_file=rules_file,
    )
    printing = PrintOptions(paper, ink_saving, fonts=tuple(font or ()), templates=templates)
    check_printing(printing)
    folder = out or Path("output", f"{load_recipe(kind).kind}-{request.seed}")
    paths = [folder / name for name in SCENARIO_FILES]
    battle = _made(request, paths, force)
    write_scenario(battle, printing, paths, force)
    report(battle, request.seed, paths, json)


def _made(request: "Request", paths: Sequence[Path], force: bool) -> "Battle":
    """Search, once it seems that `paths` can be written. The first is for the battle file."""
    from etherflyer.files.battle.reader import read_battle
    from etherflyer.generate.search import candidates as balance

    # A command that is given again may well write the same bytes, which needs no force.
    with suppress(InputError):
        if not force and paths and paths[0].is_file():
            force = read_battle(paths[0]).command == request.command()
    check_writable(paths, force=force)
    with common.progress("Playtesting") as progress:
        return balance.generate(request, progress)


def check_printing(printing: PrintOptions, battle: "Battle | None" = None) -> None:
    """Refuse a bad paper, font or folder of templates before any time is spent on a scenario."""
    from etherflyer.files.templates import read_templates
    from etherflyer.printing.job import check_characters, prepare

    job = prepare(battle, printing)
    check_characters(job.battle.ships, job.press)
    read_templates(printing.templates)


def write_scenario(
    battle: "Battle", printing: PrintOptions, paths: Sequence[Path], force: bool
) -> None:
    """Write all of a scenario's files or none, given a path for each of SCENARIO_FILES."""
    from etherflyer.files.battle.writer import battle_text
    from etherflyer.printing.pictures.render import deployment_map
    from etherflyer.printing.render import render_aid
    from etherflyer.service.printing import briefing_markdown

    scenario, briefing, chart, pack = paths
    files = {
        scenario: battle_text(battle).encode(),
        briefing: briefing_markdown(battle, printing.templates, map_file=chart.name).encode(),
        chart: deployment_map(battle, "svg", printing.fonts),
        pack: render_aid("pack", battle, printing),
    }
    write_files(files, force=force)


@app.command()
def fleet(
    seed: options.Seed = None,
    out: Annotated[Path | None, _out("FILE", "Save the fleets as a battle file.")] = None,
    points: options.Points = None,
    sides: options.Sides = None,
    ships: options.Ships = None,
    players: options.Players = None,
    classes: options.Classes = None,
    civilians: options.Civilians = None,
    variants: options.Variants = True,
    designs: options.Designs = None,
    powers: options.Powers = None,
    mirror: options.Mirror = False,
    collection: options.Collection = None,
    shared: options.Shared = False,
    against: options.Against = None,
    tilt: options.Tilt = None,
    playtest: options.Playtest = True,
    rules_file: common.RulesFile = None,
    force: common.Force = False,
    json: common.Json = False,
) -> None:
    """Make unlike, evenly matched fleets of equal points, with no scenario.

    Examples:

    \b
      etherflyer fleet --points 100
      etherflyer fleet --points 60 --sides 3 --from models.csv --out fleets.toml
      etherflyer fleet --against my-fleet.toml --powers France
    """
    from etherflyer.files.battle.writer import battle_text

    request = options.request_from(
        fleets_only=True,
        seed=seed,
        points=points,
        sides=sides,
        ships=ships,
        players=players,
        classes=classes,
        civilians=civilians,
        variants=variants,
        designs=designs,
        powers=powers,
        mirror=mirror,
        collection=collection,
        shared=shared,
        against=against,
        tilt=tilt,
        playtest=playtest,
        rules_file=rules_file,
    )
    battle = _made(request, [out] if out else [], force)
    files = {out: battle_text(battle).encode()} if out else {}
    write_files(files, force=force)
    report(battle, request.seed, files, json)


def report(
    battle: "Battle",
    seed: int,
    files: Iterable[Path],
    json: bool,
    changes: Sequence[str] | None = None,
) -> None:
    """What was made, how fair it was found to be, and where it was written."""
    from etherflyer.cli import generate_report

    (generate_report.as_json if json else generate_report.as_text)(
        battle, seed, list(files), changes
    )


@app.command()
def scenarios(
    name: Annotated[
        str | None,
        typer.Argument(help="What to copy out: a ready scenario, `designs` or `templates`."),
    ] = None,
    recipe: Annotated[
        bool, typer.Option("--recipe", help="Copy out the recipe of the kind with that name.")
    ] = False,
    out: Annotated[Path | None, _out("PATH", "Where to put the copy; here if left out.")] = None,
    force: common.Force = False,
    json: common.Json = False,
) -> None:
    """List the kinds and the ready scenarios, or copy one out to edit.

    Examples:

    \b
      etherflyer scenarios
      etherflyer scenarios starter
      etherflyer scenarios convoy --recipe --out my-kind.toml
      etherflyer scenarios templates
    """
    from etherflyer.service.originals import copies

    if name is None:
        if recipe or out:
            raise InputError("Name what to copy out, as in: etherflyer scenarios convoy --recipe")
        _list_scenarios(json)
        return
    files = copies(name, recipe, out)
    write_files(files, force=force)
    if json:
        emit_json({"files": [str(path) for path in files]})
    else:
        say(f"Wrote {next(iter(files)) if len(files) == 1 else next(iter(files)).parent}")


def _list_scenarios(json: bool) -> None:
    from etherflyer.files.shelf import shelf
    from etherflyer.generate.recipes.reader import kinds, load_recipe
    from etherflyer.service.originals import ready_scenario

    recipes = [{"name": kind, "summary": load_recipe(kind).summary} for kind in kinds()]
    ready = [
        {"name": name, "title": battle.title, "ships": len(battle.ships)}
        for name, battle in ((name, ready_scenario(name)) for name in shelf())
    ]
    if json:
        emit_json({"kinds": recipes, "shelf": ready})
        return
    say("Kinds, for `etherflyer generate KIND`:\n")
    show_table(("Kind", "The problem"), (tuple(row.values()) for row in recipes))
    if ready:
        say("\nReady scenarios, for `etherflyer print pack NAME`:\n")
        show_table(("Name", "Title", "Vessels"), (tuple(row.values()) for row in ready), "llr")
