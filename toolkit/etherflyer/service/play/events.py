"""What has happened in a game, in sentences that everybody may read."""

from collections.abc import Iterator
from typing import NamedTuple

from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState
from etherflyer.battle.wording import side_name
from etherflyer.referee.records import Boarding, Shot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.damage import band, present_values
from etherflyer.service.gunnery import aim_words
from etherflyer.service.play.faces import Throw, boarding_faces, volley_faces
from etherflyer.words.figures import capital, count, count_dice, figure


class Event(NamedTuple):
    turn: int
    side: int
    text: str
    dice: tuple[Throw, ...] = ()
    ship: str = ""  # in whose move it happened
    phase: int = 0


def events_of(turn: TurnInPlay, after: GameState | None) -> list[Event]:
    """`after` is the state that a finished turn led to."""
    battle, number = turn.battle, turn.number
    sides = {one.ship.id: battle.side_numbers[one.ship.side] for one in turn.flyers.values()}
    arrivals = [
        Event(number, sides[one.ship.id], f"{one.ship.id} arrives.")
        for one in turn.flyers.values()
        if one.before.status == "waiting" and number > 1
    ]
    attacks: list[Shot | Boarding] = [*turn.shots, *turn.boardings]
    moves = [attack_event(battle, one) for one in attacks]
    # Not a delayed arrival, which would tell where it is to come.
    moves += [
        Event(number, sides[one.ship], one.message, (), one.ship, one.phase or 0)
        for one in turn.notices
        if one.ship and one.code in ("left-table", "baulked", "stopped")
    ]
    order = list(sides)
    moves.sort(key=lambda event: (event.phase, order.index(event.ship)))
    return [*arrivals, *moves, *(turn_end(battle, turn.before, after) if after else ())]


def attack_event(battle: Battle, attack: Shot | Boarding, show_dice: bool = True) -> Event:
    ship, target = (battle.ships[battle.roster.find(one)] for one in (attack.ship, attack.target))
    dice, rules = list[Throw](), battle.rules
    occasion = (attack.turn, ship.id, target.id, [f"{n:z.0f}" for n in attack.ship_pose.at])
    if isinstance(attack, Shot):
        hits, aim = attack.hits or 0, aim_words(ship, attack.arc, attack.cloud)
        text = f"{ship.id} fires at {target.id}, {aim}, {count_dice(attack.dice)}: "
        text += f"{count(hits, 'hit') if hits else 'no hits'}."
        dice = volley_faces(attack.dice, hits, occasion, rules) if show_dice else []
    elif attack.hulk:
        text = (
            f"{ship.id} {'recovers' if ship.side == target.side else 'takes'} the hulk {target.id}."
        )
    else:
        ours, theirs, won = ship.class_number, target.class_number, bool(attack.captured)
        text = f"{ship.id} boards {target.id}, and {'takes her' if won else 'is beaten off'}"
        if show_dice and (faces := boarding_faces(ours, theirs, won, occasion, rules)):
            bonus = f" with a bonus of {rules.boarding_bonus}," * bool(rules.boarding_bonus)
            text += f": a {faces[0]}{bonus} less class {ours}, "
            text += f"against a {faces[1]} less class {theirs}"
        text += "."
    side = battle.side_numbers[ship.side]
    return Event(attack.turn, side, text, tuple(dice), ship.id, attack.phase)


def turn_end(battle: Battle, before: GameState, after: GameState) -> Iterator[Event]:
    """The damage that takes effect, and the marks that are held."""
    ships = zip(battle.ships, battle.vessels, before.ships, after.ships, strict=True)
    for ship, vessel, was, now in ships:
        old, new = (band(vessel.hull, one.damage, battle.rules) for one in (was, now))
        if new > old and now.status in ("active", "hulk"):
            _, guns, speed, turn = present_values(vessel, now.damage, battle.rules)
            text = f"is down to {count_dice(guns)}"
            text += f", top speed {speed} and Turn {turn}" * (not ship.fort)
            text = "is a hulk" if now.status == "hulk" else text
            yield Event(after.turn, battle.side_numbers[ship.side], f"{ship.id} {text}.")
    for aim, were, are in zip(battle.scoring, before.held, after.held, strict=True):
        for side in (side for side, turns in enumerate(are) if turns > were[side]):
            name = capital(side_name(battle.sides[side].name))
            yield Event(after.turn, side, f"{name}: the mark is held, for {figure(aim.points)} VP.")
