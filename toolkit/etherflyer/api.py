"""The toolkit for Python programs. These names are kept stable; see docs/python.md."""

from etherflyer.battle.model import Battle, Objective, Order, Ship, Side, Table, Turn
from etherflyer.errors import InputError
from etherflyer.files.battle.reader import parse_battle
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.shelf import load_battle
from etherflyer.generate.rebalance import rebalance
from etherflyer.generate.request import Request
from etherflyer.generate.search.candidates import generate
from etherflyer.playtest.advice import advise, with_advice
from etherflyer.playtest.report import playtest
from etherflyer.printing.options import PrintOptions
from etherflyer.printing.pictures.render import deployment_map, game_picture, referee_picture
from etherflyer.printing.render import render_aid
from etherflyer.referee.advice.review import review_battle
from etherflyer.referee.dice import roll_dice
from etherflyer.referee.game import play_battle
from etherflyer.referee.single.check import Situation, check_plot
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.damage import present_values
from etherflyer.rules.firing import hit_chance
from etherflyer.rules.points import points
from etherflyer.rules.vessels import HouseRules, build_vessel
from etherflyer.service.printing import briefing_markdown

__all__ = [
    "Battle",
    "HouseRules",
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
    "with_advice",
]
