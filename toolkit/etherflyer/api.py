"""The toolkit for Python programs. These names are kept stable; see docs/python.md."""

from etherflyer.battle.model import Battle, Objective, Order, Ship, Side, Table, Turn
from etherflyer.errors import InputError
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.damage import present_values
from etherflyer.rules.firing import hit_chance
from etherflyer.rules.points import points
from etherflyer.rules.vessels import HouseRules, build_vessel
from etherflyer.service.advising import advise, with_advice
from etherflyer.service.checking import Situation, check_plot
from etherflyer.service.generating import (
    Request,
    battle_text,
    briefing_markdown,
    generate,
    rebalance,
)
from etherflyer.service.opening import load_battle, parse_battle
from etherflyer.service.pictures import deployment_map, game_picture, referee_picture
from etherflyer.service.playing import Game, IllegalStep, start_game
from etherflyer.service.playtesting import playtest
from etherflyer.service.printing import PrintOptions, render_aid
from etherflyer.service.refereeing import play_battle, review_battle, roll_dice

__all__ = [
    "Battle",
    "Game",
    "HouseRules",
    "IllegalStep",
    "InputError",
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
    "review_battle",
    "roll_dice",
    "start_game",
    "with_advice",
]
