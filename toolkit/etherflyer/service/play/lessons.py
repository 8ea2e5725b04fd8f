"""Each rule, told as it first comes up. Nothing is remembered: the game shows what is new."""

from collections.abc import Collection, Iterator
from typing import Any

from etherflyer.battle.state import GameState
from etherflyer.rules.damage import band
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.manoeuvres import CHANGE_COST, CHANGE_DEGREES, STRAIGHT_BETWEEN
from etherflyer.service.playing import Game

LESSONS = {
    "Winning": "The side with most victory points (VP) at the end wins. The score is at the top, "
    "and “Orders”, below, says what earns them.",
    "Speeds": "Each turn begins with a secret speed for every vessel: the centimetres that she "
    "must fly. It may differ from her last by up to her class number (rule 5).",
    "Moving": "Slowest moves first, and dice break ties. Each flies half her speed in each of two "
    "phases (rule 7). Tap a dot for where she ends, pick her facing, and press Fly.",
    "Turning": f"A change of heading is {CHANGE_DEGREES} degrees and costs {CHANGE_COST} cm, with "
    f"{STRAIGHT_BETWEEN} cm straight between two. Her Turn is how many she may make in both phases "
    "together (rule 9). She may not run into another base, and is out if she leaves the table.",
    "The mark": "The ring is a mark. As each turn ends, it scores for the side that has most gun "
    "dice inside it, if that side's orders are to hold it.",
    "Firing": f"She may fire once a turn, in either phase, "
    f"at up to {STANDARD_RULES.range} cm (rule 14). Her dice "
    "are halved in the shaded arcs, ahead and astern, so turn your side to the enemy. Each Fire "
    "button flies the move and shoots from its best point.",
    "Hits": f"Each {STANDARD_RULES.hit_on} strikes one hull box, "
    "and is rolled again (rule 16). Damage has no "
    "effect until the turn ends, so a vessel that is hit still fires back in full.",
    "Damage": "Each quarter of her hull that is lost costs a vessel a quarter of her gun dice and "
    "top speed, and some of her Turn (rule 17). The marks on her hull bar show where.",
    "Hulks": "A vessel with no hull left is a hulk. She coasts, and cannot fire. Pass within "
    f"{STANDARD_RULES.boarding_reach} cm of her to take her with no roll (rule 20).",
    "Boarding": "Boarding takes the place of firing. A hulk is taken at once. If she has hull, "
    "both must be at speed 0, and you must beat her on a die less the class number (rule 21).",
}


def lessons(game: Game, mine: Collection[str], move: Any) -> list[dict[str, str]]:
    """`move` is the view of the mover's choices, if she is one of `mine`."""
    due = () if game.over else _due(game, mine, move)
    return [{"title": title, "text": LESSONS[title]} for title in due]


def _due(game: Game, mine: Collection[str], move: Any) -> Iterator[str]:
    battle, states = game.turns[-1].battle, game.states
    shots = [shot for turn in game.turns for shot in turn.shots]

    def worst(state: GameState) -> int:
        pairs = zip(battle.vessels, state.ships, strict=True)
        return max(band(vessel.hull, now.damage, STANDARD_RULES) for vessel, now in pairs)

    def hulks(state: GameState) -> bool:
        return any(now.status == "hulk" for now in state.ships)

    if game.unwritten:
        yield from ("Winning", "Speeds") * (game.turn == 1)
        yield from ["The mark"] * (game.turn == 2 and any(aim.at for aim in battle.scoring))
        yield from ["Damage"] * (worst(states[-1]) > 0 and not any(map(worst, states[1:-1])))
        yield from ["Hulks"] * (hulks(states[-1]) and not any(map(hulks, states[:-1])))
        struck = [shot.turn for shot in shots if shot.hits]
        yield from ["Hits"] * (struck[:1] == [game.turn - 1])
    elif move:
        offered = {one["boards"] for one in move["course"]["attacks"]}
        moves = (one for turn in game.turns for one in turn.moves if one.start != one.end)
        flown = sum(one.ship in mine for one in moves)
        boarded = any(one.ship in mine for turn in game.turns for one in turn.boardings)
        # One at a time, and an attack's until it has been tried.
        due = {
            "Moving": not game.turns[1:] and not flown,
            "Boarding": True in offered and not boarded,
            "Firing": False in offered and not any(shot.ship in mine for shot in shots),
            "Turning": flown < 2 * len(mine),
        }
        yield from [title for title, is_due in due.items() if is_due][:1]
