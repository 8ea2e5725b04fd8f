"""`advise` and `playtest`: the computer captains."""

from pathlib import Path
from typing import Annotated, Any

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag, needs, number, switch
from etherflyer.cli.output import progress, show, warn
from etherflyer.errors import InputError
from etherflyer.rules import limits
from etherflyer.service.picture_file import PictureFile

CAPTAINS = "sea-lord, quick-sea-lord, admiral, brawler, skirmisher or random"
FILE = "A battle file, or a ready scenario. With --compare it may be left out, for all of those."


def advise(
    file: options.BattleFile,
    side: Annotated[str | None, flag("The side to command; or else all.", "NAME")] = None,
    reply: Annotated[bool, switch("--reply", "Answer your orders in the last turn.")] = False,
    append: Annotated[bool, switch("--append", "Add the orders to the file.")] = False,
    captain: Annotated[str, flag(f"{CAPTAINS}.", "NAME")] = "admiral",
    seed: Annotated[int | None, number(0, None, "Another gives other whims.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Get legal orders for the next turn from a computer captain.

    Examples:

    \b
      etherflyer advise game.toml --side France
      etherflyer advise game.toml --side France --reply --append
      etherflyer advise game.toml --captain brawler --append
    """
    from etherflyer.service.advising import advise_file

    result = advise_file(
        file, side, captain=captain, seed=seed, reply=reply, append=append, force=force
    )
    show(result, as_json)
    if append:
        warn(
            f"{file}: orders for turn {result.advice.turn} added. `referee --roll` rolls the dice."
        )
    for fault in result.advice.spoiled:
        warn(f"Yours to mend: {fault.message}")
    if side and not reply:
        warn("These suppose that the others hold course. To answer their orders, use --reply.")


def playtest(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help=FILE)] = None,
    *,
    games: Annotated[
        int | None, number(1, limits.PLAYTEST_GAMES, "Or else 2,000, and fewer if they are slow.")
    ] = None,
    plans: Annotated[bool, switch("--plans", "Try plan against plan, and say what works.")] = False,
    compare: Annotated[
        bool, switch("--compare", "Say what the house rules of --rules do.")
    ] = False,
    seed: Annotated[int | None, number(0, None, "It settles every game.")] = None,
    captain: Annotated[
        list[str] | None, flag(f"{CAPTAINS}: once for all sides, or once for each.", "NAME")
    ] = None,
    threads: Annotated[int | None, number(1, 256, "Or else one a core.")] = None,
    spread: Annotated[bool, typer.Option(help="Also try the other styles of captain.")] = True,
    chart: Annotated[Path | None, flag("Chart it: SVG, PNG or PDF.", "FILE")] = None,
    picture: options.Picture,
    save_games: Annotated[Path | None, flag("Write games there.", "DIR")] = None,
    keep: Annotated[int | None, number(1, 100_000, "How many; or else 10.")] = None,
    font: options.Fonts = None,
    rules_file: options.RulesFile = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Have computer captains fight a battle many times, and report who wins.

    Examples:

    \b
      etherflyer playtest starter
      etherflyer playtest game.toml --games 10000 --seed 7 --chart chart.png --picture typical.png
      etherflyer playtest game.toml --captain brawler --captain skirmisher
      etherflyer playtest pursuit --plans
      etherflyer playtest --rules club.toml --compare --chart effect.png
      etherflyer playtest game.toml --save-games games --keep 5
    """
    from etherflyer.service.comparing_plans import compare_file
    from etherflyer.service.playtesting import Keeping, playtest_file

    needs("--save-games", save_games, keep=keep)
    how: dict[str, Any] = {"seed": seed, "threads": threads} | ({"games": games} if games else {})
    drawn = PictureFile(chart, font or (), force) if chart else None
    if compare:
        from etherflyer.service.comparing_rules import compare_rules_file

        if rules_file is None:
            raise InputError("--compare needs the house rules to compare. Add --rules FILE.")
        if plans or save_games or (chart and picture) or len(captain or ()) > 1:
            raise InputError(
                "--compare takes one --captain and one picture, and no --plans or --save-games."
            )
        how |= {"captain": captain[0]} if captain else {}
        with progress("Playing") as bar:
            effect = compare_rules_file(rules_file, file, drawn or picture, progress=bar, **how)
        show(effect, as_json)
        return
    if file is None:
        raise InputError(
            "Name a battle file or a ready scenario, as in `etherflyer playtest starter`."
        )
    if plans:
        if captain or chart or picture or save_games:
            raise InputError("--plans takes no --captain, --chart, --picture or --save-games.")
        with progress("Playing") as bar:
            compared = compare_file(file, rules_file, progress=bar, **how)
        show(compared, as_json)
        return
    keeping = Keeping(drawn, picture, save_games, keep, force)
    how |= {"captains": captain or ["admiral"], "spread": spread}
    with progress("Playing") as bar:
        result = playtest_file(file, rules_file, keeping, bar, **how)
    show(result, as_json)
