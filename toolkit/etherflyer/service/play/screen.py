"""A game on the screen, as data to draw. It is made from the turns, which hold no secret speed."""

from dataclasses import replace
from functools import partial
from typing import Any

from etherflyer.battle.state import GameState
from etherflyer.referee.geometry import ahead
from etherflyer.referee.live.choices import Choices
from etherflyer.referee.live.courses import Attack, Course, course_of, nearest_ends
from etherflyer.referee.notation import Action, Plot, format_plot, parse_plot
from etherflyer.referee.orders import read_plot
from etherflyer.referee.records import Point, Shot
from etherflyer.referee.turn import TurnInPlay, outcome_of
from etherflyer.rules.measure import EDGES, NO_EDGE
from etherflyer.rules.scoring import NOBODY
from etherflyer.service.gunnery import (
    balked_shots,
    boarding_words,
    enemies_of,
    field_of_fire,
    shot_words,
)
from etherflyer.service.play import ledger
from etherflyer.service.play.events import events_of
from etherflyer.service.playing import Game
from etherflyer.service.results import as_data
from etherflyer.service.scene import scene_of
from etherflyer.words.figures import cm, count

TURNS_TOLD = 2  # the replay has the rest


def as_it_goes(turn: TurnInPlay) -> GameState:
    """The state with all that has happened so far, but no mark scored before the turn ends."""
    return outcome_of(turn.battle, turn.before, turn.flyers, turn.hits)


def scene_in(turn: TurnInPlay) -> Any:
    """A prize stays until the turn ends, and a vessel is no hulk until then."""
    ships, prizes = list(turn.before.ships), set()
    for number, one in turn.flyers.items():
        status: Any = "left" if one.edge != NO_EDGE else "hulk" if one.is_hulk else "active"
        ships[number] = replace(one.before, at=one.base.at, heading=one.base.heading, status=status)
        prizes |= {one.ship.id} if one.captor != NOBODY else set()
    scene = scene_of(turn.battle, replace(turn.before, ships=tuple(ships)))
    for ship in scene["ships"]:
        ship["note"] = "prize" if ship["id"] in prizes else ship["note"]
    return scene


def common_view(game: Game) -> dict[str, Any]:
    turn, states = game.turns[-1], game.states
    battle, now = turn.battle, states[-1] if game.over else as_it_goes(turn)
    # While speeds are written, the table still shows what the last turn did.
    shown = turn if game.mover or game.over or game.turn == 1 else game.turns[-2]
    events = [
        event
        for one in game.turns[-TURNS_TOLD:]
        for event in events_of(one, states[one.number] if one.number < len(states) else None)
    ]
    ships = ledger.records(battle, states[-1], now)
    if game.unwritten:  # the turn that stands in has each vessel at her likeliest speed
        for record, was in zip(ships, states[-1].ships, strict=True):
            record["speed"] = None if record["speed"] is None else was.speed
    view = {
        "phase": game.phase,
        "mover": game.mover,
        "scores": ledger.scores(battle, now),
        "ships": ships,
        "order": ledger.order_of(turn.flyers.values()) if game.mover else [],
        "events": events,
        "scene": scene_of(battle, now) if game.over else scene_in(turn),
        "trails": [{"ship": one.ship, "path": one.path} for one in shown.moves if one.path[1:]],
        "shots": [shot_line(one) for one in shown.shots],
    }
    return dict(as_data(view, places=2))


def shot_line(shot: Shot) -> dict[str, Any]:
    return {"ship": shot.ship, "from": shot.ship_pose.at, "to": shot.target_pose.at} | {
        "hits": shot.hits
    }


def move_view(game: Game, choices: Choices) -> Any:
    """Where the mover can end, and the course that is nearest to straight ahead."""
    turn = game.turns[-1]
    flyer = turn.flyers[turn.outset.number]
    words = f"{cm(choices.distance_left)} to fly, {count(choices.changes_left, 'change')} left"
    if flyer.ship.fort:
        words = "a fort, which never moves"
    straight = ahead(*choices.pose, choices.distance_left)
    move = {
        "verb": "Command" if flyer.ship.fort else "Move",
        "words": words + ", and has made her attack" * flyer.has_acted,
        "ends": list(dict.fromkeys(end.at for end in choices.ends)),
        "course": course_to(game, straight, choices.pose.heading, choices),
    }
    return as_data(move, places=3)


def forced_plot(game: Game, choices: Choices) -> str | None:
    """The mover's plot, if she has only one and nothing to attack on the way."""
    turn = game.turns[-1]
    if len(choices.ends) != 1:
        return None
    plot = choices.plot_to(choices.ends[0])
    return None if course_of(turn, parse_plot(plot).steps).attacks else plot


def course_to(game: Game, to: Point, facing: float | None, choices: Choices | None = None) -> Any:
    choices = choices or game.choices()
    ends = nearest_ends(choices, to, facing)
    course = course_written(game, choices.plot_to(ends[0]) if ends else "")
    ends.sort(key=lambda end: round(end.heading - choices.pose.heading + 150) % 360)
    return course | {"facings": as_data(ends, places=3)}


def course_written(game: Game, plot: str) -> Any:
    turn = game.turns[-1]
    course = course_of(turn, read_plot(plot, turn.battle.roster).steps)
    flyer = turn.flyers[turn.outset.number]
    armed = flyer.values.guns and not flyer.has_acted
    aimed = {one.outcome.target for one in course.attacks}
    hidden = [one for one in enemies_of(flyer, turn.flyers.values()) if one.ship.id not in aimed]
    data = {
        "plot": format_plot(Plot(course.steps)),
        "path": course.path,
        "end": course.end.pose,
        "facings": [],
        "guns": field_of_fire(flyer, course.end) if armed else None,
        "balked": list(balked_shots(flyer, (course.end, flyer.base), hidden)) if armed else [],
        "warning": _warning(course),
        "attacks": [
            attack_data(turn, one) for one in sorted(course.attacks, key=partial(_rank, turn))
        ],
    }
    return as_data(data, places=3)


def _hull_left(turn: TurnInPlay, ship: str) -> int:
    target = turn.flyers[turn.battle.roster.find(ship)]
    struck = sum(hits for _, number, hits in turn.hits if number == target.number)
    return target.values.hull - target.before.damage - struck


def _rank(turn: TurnInPlay, attack: Attack) -> tuple[float, ...]:
    """What is plotted, boardings, and then the most dice, at whatever is nearest to a hulk."""
    outcome, left = attack.outcome, _hull_left(turn, attack.outcome.target)
    worth = (left <= 0, -outcome.dice, left) if isinstance(outcome, Shot) else (-1,)
    return not attack.plotted, *worth


def attack_data(turn: TurnInPlay, attack: Attack) -> dict[str, Any]:
    outcome, flyer = attack.outcome, turn.flyers[turn.outset.number]
    target = turn.flyers[turn.battle.roster.find(outcome.target)]
    if isinstance(outcome, Shot):
        left = _hull_left(turn, outcome.target)
        told = shot_words(flyer, left, outcome.range, outcome.arc, outcome.dice, outcome.cloud)
        told |= {"do": f"Fire at {outcome.target}"}
        told |= {"odds": "She has no hull left to lose"} if left <= 0 else {}
    else:
        told = boarding_words(flyer, target) | {"do": f"Board {outcome.target}"}
        told |= {} if outcome.hulk else {"words": "alongside"}
    place = next(n for n, step in enumerate(attack.steps) if isinstance(step, Action))
    return told | {
        "plot": format_plot(Plot(attack.steps)),
        "first": format_plot(Plot(attack.steps[: place + 1])),
        "from": outcome.ship_pose.at,
        "to": outcome.target_pose.at,
        "plotted": attack.plotted,
        "boards": not isinstance(outcome, Shot),
        "cloud": isinstance(outcome, Shot) and bool(outcome.cloud),
    }


def _warning(course: Course) -> str:
    if course.stopped_by:
        return f"No way is clear, so she stops where she touches {course.stopped_by} (rule 12)."
    if course.edge != NO_EDGE:
        return f"She will leave the battle by the {EDGES[course.edge]} edge (rule 13)."
    return ""
