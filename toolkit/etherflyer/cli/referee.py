"""`referee`: the turns of battle files, played and ruled on."""

from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag, needs, number, switch
from etherflyer.cli.output import explain, show
from etherflyer.errors import InputError
from etherflyer.rules import limits


def referee(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Battle files.")],
    *,
    turn: Annotated[int | None, number(0, None, "Stop after it; 0 is the set-up.")] = None,
    log: Annotated[bool, switch("--log", "Tell every turn, not just the last.")] = False,
    roll: Annotated[bool, switch("--roll", "Roll the missing dice, and write them in.")] = False,
    seed: Annotated[int | None, number(0, limits.SEED, "For dice that anyone can repeat.")] = None,
    picture: options.Picture,
    reach: Annotated[str | None, flag("Draw where it can go next turn.", "SHIP")] = None,
    rules_file: options.RulesFile = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play the turns in battle files, rule on them, and mend what is illegal.

    Examples:

    \b
      etherflyer referee game.toml
      etherflyer referee game.toml --turn 3 --picture turn-3.png
      etherflyer referee game.toml --roll
      etherflyer referee game.toml --reach A1 --picture reach.svg
    """
    from etherflyer.service.refereeing import referee_file

    needs("--roll", roll or None, seed=seed)
    needs("--picture", picture, reach=reach)
    if roll and rules_file:
        raise InputError(
            "Dice are rolled under the file's own [rules], so --roll takes no --rules."
        )
    if picture and len(files) > 1:
        raise InputError("--picture draws one battle. Name only one file.")
    status = 0
    for path in files:
        try:
            result = referee_file(path, turn, log, roll, seed, rules_file, picture, reach, force)
        except InputError as error:
            explain(error)
            status = 2
        else:
            show(result, as_json)
            status = max(status, not result.review.ruling.legal)
    raise typer.Exit(int(status))
