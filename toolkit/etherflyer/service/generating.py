"""Making scenarios and fleets, and making a scenario fair again."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from etherflyer.battle.briefing import as_markdown
from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option, within
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.storage import check_writable, write_files
from etherflyer.files.templates import read_templates
from etherflyer.generate.option_values import parse_tilt
from etherflyer.generate.rebalance import rebalance
from etherflyer.generate.recipes.reader import load_recipe
from etherflyer.generate.request import Request
from etherflyer.generate.search.candidates import search
from etherflyer.playtest.report import Progress
from etherflyer.printing.moment import check_turn, game_after
from etherflyer.printing.options import PrintOptions
from etherflyer.referee.validation import read_battle
from etherflyer.service.generated import Generated
from etherflyer.service.opening import open_battle
from etherflyer.service.options import command_for

SCENARIO_FILES = ("scenario.toml", "briefing.md", "map.svg", "pack.pdf")


def generate(request: Request, progress: Progress = lambda done, total: None) -> Battle:
    """A scenario, or fleets alone, searched for fairness and then measured on fresh dice."""
    return replace(search(request, progress), command=command_for(request))


def make_scenario(
    request: Request, printing: PrintOptions, out: Path | None, force: bool, progress: Progress
) -> Generated:
    """Write a scenario's files, all or none, in a folder: by default output/KIND-SEED."""
    _check_printing(printing)
    folder = out or Path("output", f"{load_recipe(request.kind).kind}-{request.seed}")
    paths = [folder / name for name in SCENARIO_FILES]
    check_writable(paths, force=force or _made_before(request, paths[0]))
    _write_scenario(battle := generate(request, progress), printing, paths, force)
    return Generated(battle, request.seed, paths)


def make_fleets(request: Request, out: Path | None, force: bool, progress: Progress) -> Generated:
    paths = [out] if out else []
    check_writable(paths, force=force or any(_made_before(request, path) for path in paths))
    battle = generate(request, progress)
    write_files(dict.fromkeys(paths, battle_text(battle).encode()), force=force)
    return Generated(battle, request.seed, paths)


def rebalance_file(
    path: Path,
    printing: PrintOptions,
    out: Path | None,
    tilt: str | None,
    seed: int,
    keep_ships: bool,
    thorough: bool,
    rules_file: Path | None,
    force: bool,
    progress: Progress,
) -> Generated:
    """Write a fair copy of a scenario in a folder: by default output/NAME-rebalanced."""
    battle, shares = open_battle(path, rules_file), parse_tilt(tilt) if tilt else ()
    _check_printing(printing, battle)
    # Every generated battle file has the same name, so its folder's is used.
    name = path.absolute().parent.name if path.name == SCENARIO_FILES[0] else path.stem
    paths = [(out or Path("output", f"{name}-rebalanced")) / each for each in SCENARIO_FILES]
    check_writable(paths, force=force)
    with within(path):
        fair = rebalance(
            battle,
            seed=seed,
            tilt=shares,
            keep_ships=keep_ships,
            thorough=thorough,
            progress=progress,
        )
    _write_scenario(fair.battle, printing, paths, force)
    return Generated(fair.battle, seed, paths, fair.changes)


def _made_before(request: Request, path: Path) -> bool:
    """A command that is given again may well write the same bytes, which needs no force."""
    with suppress(InputError):
        return path.is_file() and read_battle(path).command == command_for(request)
    return False


def _check_printing(printing: PrintOptions, battle: Battle | None = None) -> None:
    """Refuse a bad paper, font or folder of templates before any time is spent on a scenario."""
    from etherflyer.printing.job import check_characters, prepare

    job = prepare(battle, printing)
    check_characters(job.battle.ships, job.press)


def _write_scenario(battle: Battle, printing: PrintOptions, paths: list[Path], force: bool) -> None:
    from etherflyer.service.pictures import deployment_map
    from etherflyer.service.printing import render_aid

    contents = (
        battle_text(battle).encode(),
        briefing_markdown(
            battle, printing.templates, map_file=paths[2].name, secrets=printing.secrets
        ).encode(),
        deployment_map(battle, "svg", printing.fonts, secrets=printing.secrets),
        render_aid("pack", battle, printing),
    )
    write_files(dict(zip(paths, contents, strict=True)), force=force)


def briefing_markdown(
    battle: Battle,
    templates: Path | None = None,
    *,
    map_file: str | None = None,
    turn: int | None = None,
    secrets: bool = False,
) -> str:
    """The briefing as Markdown, in the wording of a folder of templates if one is given."""
    with within(option("turn")):
        check_turn(turn, battle.played)
    battle, state = game_after(battle, turn)
    return as_markdown(battle, read_templates(templates), map_file, state, secrets)
