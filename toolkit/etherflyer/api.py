"""The toolkit for Python programs. These names are kept stable; see docs/python.md."""

from etherflyer.battle.model import Battle, Objective, Order, Ship, Side, Table, Turn
from etherflyer.errors import InputError, InputWarning
from etherflyer.generate.request import Request
from etherflyer.printing.options import PrintOptions
from etherflyer.referee.live.steps import IllegalStep
from etherflyer.referee.single.check import Situation
from etherflyer.rules.vessels import HouseRules
from etherflyer.service.playing import Game
from etherflyer.service.programs import (
    advise,
    battle_text,
    boarding_chance,
    briefing_markdown,
    build_vessel,
    check_plot,
    deployment_map,
    game_picture,
    generate,
    hit_chance,
    load_battle,
    parse_battle,
    play_battle,
    playtest,
    points,
    present_values,
    rebalance,
    referee_picture,
    render_aid,
    render_aid_files,
    review_battle,
    roll_dice,
    start_game,
    with_advice,
)

__all__ = [
    "Battle",
    "Game",
    "HouseRules",
    "IllegalStep",
    "InputError",
    "InputWarning",
    "Objective",
    "Order",
    "PrintOptions",
    "Request",
    "Ship",
    "Side",
    "Situation",
    "Table",
    "Turn",
    "advise",
    "battle_text",
    "boarding_chance",
    "briefing_markdown",
    "build_vessel",
    "check_plot",
    "deployment_map",
    "game_picture",
    "generate",
    "hit_chance",
    "load_battle",
    "parse_battle",
    "play_battle",
    "playtest",
    "points",
    "present_values",
    "rebalance",
    "referee_picture",
    "render_aid",
    "render_aid_files",
    "review_battle",
    "roll_dice",
    "start_game",
    "with_advice",
]
