"""Each rule, told as it first comes up. Nothing is remembered: the game shows what is new."""

from collections.abc import Collection, Iterator
from typing import Any

from etherflyer.battle.rule_wording import acceleration_words, end_arc, rule_changes
from etherflyer.battle.state import GameState
from etherflyer.rules.damage import band
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.manoeuvres import CHANGE_COST, CHANGE_DEGREES, STRAIGHT_BETWEEN
from etherflyer.service.gunnery import arcs_rule, boarding_rule, hits_rule
from etherflyer.service.playing import Game
from etherflyer.words.figures import cm, listed


def lessons(game: Game, mine: Collection[str], move: Any) -> list[dict[str, str]]:
    """`move` is the view of the mover's choices, if she is one of `mine`."""
    due, texts = () if game.over else _due(game, mine, move), _texts(game.turns[-1].battle.rules)
    return [{"title": title, "text": texts[title]} for title in due]


def _texts(rules: HouseRules) -> dict[str, str]:
    change = "It may differ from her last by up to her class number"
    change = acceleration_words(rules) if "acceleration" in rules.changes else change
    bands = listed([f"{start}%" for start in rules.damage_bands if start < 100])
    return {
        "Winning": "The side with most victory points (VP) at the end wins. The score is at the "
        "top, and “Orders”, below, says what earns them.",
        "House rules": "This battle has some. They are listed below, and each lesson follows them.",
        "Speeds": "Each turn begins with a secret speed for every vessel: the centimetres that "
        f"she must fly. {change} (rule 5).",
        "Rocks": "No base may pass through a rock, and no shot may cross one. The green dots, "
        "where she can end, keep clear of them, and the grey ground is hidden from her guns.",
        "Clouds": "A cloud hinders no move, but a shot into, out of or through one has half its "
        "dice.",
        "Forts": "A fort never moves, and all its dice bear all round. It can be boarded.",
        "Moving": "Slowest moves first, and dice break ties. Each flies half her speed in each of "
        "two phases (rule 7). Tap the table to steer her, or an arrow to turn her, and press Fly.",
        "Turning": f"A change of heading is {CHANGE_DEGREES} degrees and costs {CHANGE_COST} cm, "
        f"with {STRAIGHT_BETWEEN} cm straight between two. Her Turn is how many she may make in "
        "both phases together (rule 9). She may not run into another base, and is out if she "
        "leaves the table.",
        "The mark": "The ring is a mark. As each turn ends, it scores for the side that has most "
        "gun dice inside it, if that side’s orders are to hold it.",
        "Firing": f"She may fire once a turn, in either phase, at up to {cm(rules.range)} "
        f"(rule 14). {arcs_rule(rules)}{' So turn your side to the enemy.' * bool(end_arc(rules))} "
        "Each Fire button flies the move and shoots from its best point.",
        "Hits": f"{hits_rule(rules)} (rule 16). Damage has no effect until the turn ends, so a "
        "vessel that is hit still fires back in full.",
        "Damage": f"With {bands} of her hull lost, a vessel each time loses a quarter of her gun "
        "dice and top speed, and some of her Turn (rule 17). The marks on her hull bar show where."
        if bands
        else "Damage has no effect on a vessel until she has no hull left (rule 17).",
        "Hulks": "A vessel with no hull left is a hulk. She coasts, and cannot fire. Pass within "
        f"{cm(rules.boarding_reach)} of her to take her with no roll (rule 20).",
        "Boarding": "Boarding takes the place of firing. A hulk is taken at once. If she has "
        f"hull, both must be at speed 0 (rule 21). {boarding_rule(rules)}",
    }


def _due(game: Game, mine: Collection[str], move: Any) -> Iterator[str]:
    battle, states = game.turns[-1].battle, game.states
    shots = [shot for turn in game.turns for shot in turn.shots]

    def worst(state: GameState) -> int:
        pairs = zip(battle.vessels, state.ships, strict=True)
        return max(band(vessel.hull, now.damage, battle.rules) for vessel, now in pairs)

    def hulks(state: GameState) -> bool:
        return any(now.status == "hulk" for now in state.ships)

    if game.unwritten:
        own = ["House rules"] * bool(rule_changes(battle.rules))
        yield from ("Winning", *own, "Speeds") * (game.turn == 1)
        yield from ["Forts"] * (game.turn == 2 and any(ship.fort for ship in battle.ships))
        yield from ["The mark"] * (game.turn == 2 and any(aim.at for aim in battle.scoring))
        yield from ["Damage"] * (worst(states[-1]) > 0 and not any(map(worst, states[1:-1])))
        yield from ["Hulks"] * (hulks(states[-1]) and not any(map(hulks, states[:-1])))
        struck = [shot.turn for shot in shots if shot.hits]
        yield from ["Hits"] * (struck[:1] == [game.turn - 1])
    elif move:
        attacks, fired = move["course"]["attacks"], [one for one in shots if one.ship in mine]
        offered = {one["boards"] for one in attacks}
        moves = (one for turn in game.turns for one in turn.moves if one.start != one.end)
        flown = sum(one.ship in mine for one in moves)
        boarded = any(one.ship in mine for turn in game.turns for one in turn.boardings)
        # One at a time, and an attack's until it has been tried.
        due = {
            "Forts": game.turn == 1 and game.turns[-1].outset.ship.fort,
            "Moving": not game.turns[1:] and not flown,
            "Rocks": bool(battle.rocks) and flown == 1,
            "Boarding": True in offered and not boarded,
            "Firing": False in offered and not fired,
            "Clouds": any(one["cloud"] for one in attacks) and not any(one.cloud for one in fired),
            "Turning": flown < 2 * len(mine) + bool(battle.rocks),
        }
        yield from [title for title, is_due in due.items() if is_due][:1]
