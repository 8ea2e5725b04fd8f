"""A game on a real table, as data for a screen: the order of movement, and the log."""

import hashlib
from collections.abc import Collection, Iterator
from typing import Any

from etherflyer.battle.model import Battle, LogEntry
from etherflyer.battle.rule_wording import end_arc
from etherflyer.battle.wording import from_edges
from etherflyer.referee.books import TurnOnTable
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.live.table_game import TableGame
from etherflyer.referee.notation import Action
from etherflyer.referee.wording import ARCS
from etherflyer.rules import limits
from etherflyer.rules.firing import most_hits
from etherflyer.rules.measure import EDGES, NO_EDGE
from etherflyer.service.folder import Changed
from etherflyer.service.gunnery import boarding_rule, boarding_words, hits_rule
from etherflyer.service.play import ledger
from etherflyer.service.play.events import Event, attack_event, turn_end
from etherflyer.service.results import as_data
from etherflyer.words.figures import cm, count, figure, listed


def common_view(game: TableGame) -> dict[str, Any]:
    turn = game.turns[-1]
    moving, battle, before = turn.revealed and not game.over, turn.battle, game.states[-1]
    now = turn.so_far() if moving else before  # which has no unrevealed speed
    order = ledger.order_of(turn.flyers.values()) if moving else []
    marks = [
        f"within {figure(radius)} cm of the mark"
        + f" {listed(from_edges(at, battle.table))}" * (len(battle.marks) > 1)
        for at, radius in battle.marks
    ]
    rolled = rolled_for(game)
    view = {
        "on_table": True,
        "scores": ledger.scores(battle, now),
        "ships": ledger.records(battle, before, now),
        "order": [
            row | _deeds(turn, one) | {"rolled": one.ship.id in rolled}
            for row, one in zip(order, turn.flyers.values(), strict=False)
        ],
        "events": list(log_of(game)),
        "reminders": _reminders(battle),
        "marks": marks,
        "edges": EDGES,
    }
    return dict(as_data(view))


def _reminders(battle: Battle) -> dict[str, str]:
    """What the players must measure or roll for themselves."""
    rules = battle.rules
    reach = f"Up to {cm(rules.range)}" + ", and never across a rock" * bool(battle.rocks)
    return {
        "fire": f"{reach}. {hits_rule(rules)}.",
        "board": f"Within {cm(rules.boarding_reach)}.",
        "contest": boarding_rule(rules),
    }


def rolled_for(game: TableGame) -> set[str | None]:
    """The vessels whose dice have been rolled here in this turn, even if they were struck out."""
    return {one.ship for one in game.battle.log if one.turn == game.turn and one.rolled}


def entry_key(place: int, entry: LogEntry) -> str:
    """Names an entry in a way that a correction before it cannot pass on to another."""
    told = (entry.turn, entry.kind, entry.ship, entry.mark)
    return f"{place}-{hashlib.sha256(ascii(told).encode()).hexdigest()[:8]}"


def find_entry(game: TableGame, key: str) -> int:
    for place, entry in enumerate(game.battle.log):
        if entry_key(place, entry) == key and game.can_correct(place):
            return place
    raise Changed("The log has changed since that was chosen. Look at it again.")


def correction_form(game: object, key: str) -> Any:
    """What an entry says, and what it might have said."""
    if not isinstance(game, TableGame):
        raise Changed("Only a game at the table has entries to correct.")
    entry = game.battle.log[find_entry(game, key)]
    turn = game.turns[entry.turn - 1]
    flyer = turn.flyer(entry.ship) if entry.ship else None
    others = [one.ship.id for one in turn.flyers.values() if one is not flyer]
    said = {key: getattr(entry, key) for key in ("kind", "ship", "target", "arc", "cloud", "ships")}
    form = said | {"others": sorted(others), "mark": entry.mark}
    if flyer:
        form |= {"speeds": flyer.legal_speeds, "volleys": _volleys(flyer)}
    return as_data(form)


def arriving(turn: TurnOnTable, ships: Collection[str]) -> list[dict[str, str]]:
    """A command's own vessels that are to be set down now."""
    return [
        {"id": one.ship.id}
        | {"words": f"Set {one.ship.id} down {ledger.place_words(turn.battle, one.before)}."}
        for one in turn.flyers.values()
        if one.ship.id in ships and one.before.status == "waiting"
    ]


def _volleys(flyer: Flyer) -> list[dict[str, Any]]:
    """Each way to fire that can make a difference, with its dice and the most that they can hit."""
    battle = flyer.battle
    arcs = [*reversed(ARCS)][: len(ARCS) if end_arc(battle.rules, flyer.ship.fort) else 1]
    clouds = {False, any(piece.kind == "cloud" for piece in battle.terrain)}
    every = (
        (arc, cloud, flyer.guns.dice_for(arc, cloud)) for cloud in sorted(clouds) for arc in arcs
    )
    return [
        {
            "arc": arc,
            "cloud": cloud,
            "dice": dice,
            "most": min(limits.HITS, most_hits(dice, battle.rules)),
        }
        for arc, cloud, dice in every
    ]


def _deeds(turn: TurnOnTable, flyer: Flyer) -> dict[str, Any]:
    """What a vessel may still do in this turn, as far as the books can tell."""
    fire, board = [], []
    for _, other in sorted(turn.flyers.items()):
        name, enemy = other.ship.id, other.ship.side != flyer.ship.side
        if enemy and flyer.values.guns and not turn.attack_fault(flyer, Action("fire", name)):
            fire += [name] * (not other.is_hulk)
        if (other.is_hulk or not other.speed) and not turn.attack_fault(
            flyer, Action("board", name)
        ):
            odds = "" if other.is_hulk else boarding_words(flyer, other)["brief"]
            board.append({"id": name, "odds": odds})
    here = flyer.edge == NO_EDGE
    return {
        "fire": fire,
        "board": board,
        "volleys": _volleys(flyer),
        "here": here,
        "done": flyer.has_acted,
    }


def log_of(game: TableGame) -> Iterator[dict[str, Any]]:
    battle = game.turns[-1].battle
    for place, entry in enumerate(game.battle.log):
        if entry.kind == "reveal" or not game.is_public(entry):
            continue
        turn = game.turns[entry.turn - 1]
        ship = battle.ships[battle.roster.find(entry.ship)] if entry.ship else None
        if ship and ship.fort and entry.kind == "speed":
            continue
        event = Event(entry.turn, battle.side_numbers[ship.side] if ship else -1, _said(entry))
        if place in turn.attacks:
            event = attack_event(battle, turn.attacks[place], entry.rolled)
        notes = [f"Entered by {entry.by}."] if entry.by else []
        notes += ["Rolled here."] * (entry.rolled and entry.struck)
        notes += [f"Struck out by {entry.struck_by}."] if entry.struck_by else []
        yield event._asdict() | {
            "key": entry_key(place, entry) if game.can_correct(place) else "",
            "kind": entry.kind,
            "ship": entry.ship or "",
            "struck": entry.struck,
            "note": " ".join(notes),
            "doubt": turn.doubts.get(place, ""),
        }
        if entry.kind == "end" and not entry.struck:
            yield from (
                one._asdict() for one in turn_end(battle, turn.before, game.states[entry.turn])
            )


def _said(entry: LogEntry) -> str:
    """An entry as it was written, whatever came of it."""
    outcome = {None: "", True: ", and takes her", False: ", and is beaten off"}[entry.captured]
    return {
        "speed": f"{entry.ship} writes speed {entry.speed}.",
        "wait": f"{entry.ship} has a base in her way, and waits a turn.",
        "fire": f"{entry.ship} fires at {entry.target}: {count(entry.hits or 0, 'hit')}.",
        "board": f"{entry.ship} boards {entry.target}{outcome}.",
        "leave": f"{entry.ship} leaves by the {entry.edge} edge.",
        "hold": f"At mark {entry.mark}: {listed(entry.ships) if entry.ships else 'nobody'}.",
        "end": "The turn ends.",
    }[entry.kind]
