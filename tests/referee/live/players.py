"""A player who takes any legal choice that the game offers, and how its games are checked."""

import math
import tomllib
from random import Random

from etherflyer import api
from etherflyer.referee.notation import Plot, format_plot, parse_plot, split_at
from etherflyer.rules.vessels import NUMERALS
from tests.referee import scrums


def crowded_battle(seed, turns=4):
    ships = scrums.scrum(seed, turns=0)
    return api.parse_battle(ships | {"turn_limit": turns})


def any_step(game, dice):
    """The game after one step: some speeds, a part of a move, or the rest of one."""
    if game.unwritten:
        some = dice.sample(game.unwritten, dice.randint(1, len(game.unwritten)))
        return game.write({ship: dice.choice(game.legal_speeds[ship]) for ship in some})
    choices = game.choices()
    if choices.boardings and dice.random() < 0.7:
        return game.fly(f"board {dice.choice(choices.boardings).target}")
    if choices.shots and dice.random() < 0.3:
        return game.fly(f"fire {dice.choice(choices.shots).target}")
    if choices.baulked:
        return game.fly(f"{choices.distance_left:.9f}")
    if choices.turns and dice.random() < 0.3:
        return game.fly(dice.choice(choices.turns))
    plot = choices.plot_to(end := dice.choice(choices.ends))
    assert math.dist(game.choices(plot).pose.at, end.at) < 1e-9
    if dice.random() < 0.3:
        part = split_at(parse_plot(plot).steps, dice.choice([1, 2, 0.5, 2.25]))[0]
        try:
            return game.fly(format_plot(Plot(part)))
        except api.IllegalStep as refusal:
            # A part of a centimetre can lead off the ways that are known to be clear.
            assert {fault.code for fault in refusal.violations} == {"collision"}
    return game.fly(plot)


def saved_and_opened(game):
    return api.start_game(api.parse_battle(api.battle_text(game.battle)))


def played_out(seed):
    """A whole game, now and then saved and taken up again, or left to a captain."""
    battle, dice = crowded_battle(seed), Random(seed)
    game = api.start_game(battle, seed)
    while not game.over:
        if len(battle.sides) > 1 and dice.random() < 0.05:
            game = game.advised(dice.choice(["admiral", "brawler"]))
        else:
            game = any_step(saved_and_opened(game) if dice.random() < 0.05 else game, dice)
    return game


def disagreements(game):
    """Where the game's written turns differ from it, under the referee and the plain referee."""
    text, live = api.battle_text(game.battle), game.ruling
    written = api.play_battle(api.parse_battle(text))
    keys = ("states", "shots", "boardings", "standing")
    found = [key for key in keys if getattr(written, key) != getattr(live, key)]
    # What was left unflown is a plan, of which a game played in steps knows less.
    flown = [[move._replace(unflown=()) for move in each.moves] for each in (written, live)]
    found += ["moves"] * (flown[0] != flown[1])
    data = tomllib.loads(text)
    for ship in data["ship"]:
        ship["class"] = NUMERALS.index(ship["class"]) + 1
    return found + [fault.message for fault in written.violations] + scrums.disagreements(data)
