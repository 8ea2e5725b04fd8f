"""`etherflyer advise`: a solo opponent, or a second opinion."""

from dataclasses import asdict
from typing import Annotated

import typer

from etherflyer.cli import common
from etherflyer.errors import InputError
from etherflyer.files.storage import read_text, write_file

app = typer.Typer()


@app.command()
def advise(
    file: common.BattleFile,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="The side to command; by default, all.")
    ] = None,
    reply: Annotated[
        bool, typer.Option("--reply", help="Answer your orders in the last turn, as in solo play.")
    ] = False,
    append: Annotated[bool, typer.Option("--append", help="Add the orders to the file.")] = False,
    captain: Annotated[
        str, typer.Option(metavar="NAME", help="admiral, brawler, skirmisher or random.")
    ] = "admiral",
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Another gives other whims.")] = 0,
    as_json: common.Json = False,
) -> None:
    """Get legal orders for the next turn from a computer captain.

    Examples:

    \b
      etherflyer advise game.toml --side France
      etherflyer advise game.toml --side France --reply --append
      etherflyer advise game.toml --captain brawler --append
    """
    from etherflyer.files.battle.edit import with_orders
    from etherflyer.files.battle.writer import orders_text, turn_heading
    from etherflyer.playtest import advice as captains

    battle = common.battle_from(file, None)
    if append and not file.is_file():
        raise InputError(f"To add to `{file}`, copy it first: etherflyer scenarios {file}")
    with common.naming(file):
        advice = captains.advise(battle, side, captain=captain, seed=seed, reply=reply)
    common.remark_on_dice(file, battle, advice.turn - 1)
    if append:
        write_file(
            file, with_orders(read_text(file), advice.turn, advice.orders).encode(), force=True
        )
    if as_json:
        orders = [
            {k: v for k, v in asdict(order).items() if v is not None} for order in advice.orders
        ]
        common.emit_json({"turn": advice.turn, "orders": orders})
    else:
        heading = "" if advice.joins else turn_heading(advice.turn)
        common.say("\n" + heading + orders_text(advice.orders).rstrip())
    if append:
        common.warn(
            f"{file}: orders for turn {advice.turn} added. `referee --roll` rolls the dice."
        )
    for fault in advice.spoiled:
        common.warn(f"Yours to mend: {fault.message}")
    if side and not reply:
        common.warn(
            "These suppose that the others hold course. To answer their orders, use --reply."
        )
