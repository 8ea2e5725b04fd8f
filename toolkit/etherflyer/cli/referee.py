"""`etherflyer referee`: the turns of battle files, played and ruled on."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from etherflyer.cli import common
from etherflyer.cli.easel import Easel, Picture, easel
from etherflyer.cli.printing import Fonts
from etherflyer.errors import InputError
from etherflyer.files.storage import check_writable, read_text, write_file

if TYPE_CHECKING:
    from etherflyer.battle.model import Battle
    from etherflyer.referee.advice.review import Review
    from etherflyer.referee.records import Ruling

app = typer.Typer()

LARGEST_SEED = 2**63 - 1


@app.command()
def referee(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Battle files.")],
    turn: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after this turn; 0 is the set-up.")
    ] = None,
    log: Annotated[bool, typer.Option("--log", help="Tell every turn, not just the last.")] = False,
    roll: Annotated[
        bool, typer.Option("--roll", help="Roll the dice that a file lacks, and write them in.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="The seed for a first --roll."),
    ] = None,
    picture: Picture = None,
    reach: Annotated[
        str | None,
        typer.Option(metavar="SHIP", help="Make the picture show where it can end the next turn."),
    ] = None,
    font: Fonts = None,
    rules_file: common.RulesFile = None,
    force: common.Force = False,
    as_json: common.Json = False,
) -> None:
    """Play the turns in battle files, rule on them, and mend what is illegal.

    Examples:

    \b
      etherflyer referee game.toml
      etherflyer referee game.toml --turn 3 --picture turn-3.png
      etherflyer referee game.toml --roll
      etherflyer referee game.toml --reach A1 --picture reach.svg
    """
    from etherflyer.service.rulings import battle_data

    _check_options(len(files), roll, seed, picture, reach, rules_file)
    drawing, status = easel(picture, font, force), 0
    if roll and picture:  # or the dice would be written in, and never shown
        check_writable([picture], force=force)
    for path in files:
        try:
            review = _review(path, turn, roll, seed, rules_file)
            if drawing:
                _draw(review.ruling, reach, drawing)
        except InputError as error:
            common.warn(str(error))
            status = 2
            continue
        if as_json:
            common.emit_json({"file": str(path)} | battle_data(review))
        else:
            _tell(path, review, log)
        status = max(status, not review.ruling.legal)
    raise typer.Exit(int(status))


def _check_options(
    files: int,
    roll: bool,
    seed: int | None,
    picture: Path | None,
    reach: str | None,
    rules: Path | None,
) -> None:
    if seed is not None and not roll:
        raise InputError("--seed is for the dice, so it needs --roll.")
    if roll and rules:
        raise InputError(
            "Dice are rolled under the file's own [rules], so --roll takes no --rules."
        )
    if reach is not None and not picture:
        raise InputError("--reach draws a picture, so it needs --picture FILE.")
    if picture and files > 1:
        raise InputError("--picture draws one battle. Name only one file.")


def _review(
    path: Path, turn: int | None, roll: bool, seed: int | None, rules_file: Path | None
) -> "Review":
    from etherflyer.referee.advice.review import review_battle

    battle = _rolled(path, seed, turn) if roll else common.battle_from(path, rules_file)
    with common.naming(path):
        return review_battle(battle, turn)


def _rolled(path: Path, seed: int | None, turn: int | None) -> "Battle":
    from etherflyer.files.battle.edit import with_dice
    from etherflyer.files.battle.reader import parse_battle
    from etherflyer.referee.dice import roll_dice

    text = read_text(path)
    battle = parse_battle(text, str(path))
    with common.naming(path):
        rolled = roll_dice(battle, seed, turn)
    if rolled == battle:
        common.warn(f"{path}: no legal turn lacks dice, so the file is unchanged.")
    else:
        write_file(path, with_dice(text, rolled).encode(), force=True)
        common.warn(f"{path}: dice rolled from seed {rolled.dice_seed} and written in.")
    return rolled


def _tell(path: Path, review: "Review", log: bool) -> None:
    from etherflyer.referee import wording

    ruling = review.ruling
    common.say(f"{path}: {wording.verdict(ruling)}")
    for turn in wording.turns_to_tell(ruling, log):
        if lines := wording.turn_lines(review, turn):
            common.say("\n  ".join([f"\nTurn {turn}", *lines]))
    common.say(f"\n{wording.state_title(ruling)}")
    common.show_table(wording.STATE_HEADERS, wording.state_rows(ruling), "llllrrrrrrl")
    for line in wording.standing_lines(ruling.standing):
        common.say(line)


def _draw(ruling: "Ruling", reach: str | None, drawing: Easel) -> None:
    from etherflyer.printing.pictures.render import reach_picture, referee_picture
    from etherflyer.referee.ways import next_reach

    if reach is None:
        drawing.draw(referee_picture, ruling)
    else:
        drawing.draw(reach_picture, next_reach(ruling, reach))
