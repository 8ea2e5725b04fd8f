"""Random crowded battles, and how the two referees differ over one.

The plain referee steers the making of each, so that most turns are legal and games run on. Half
are set on a grid with square headings, where bases touch exactly and shots lie on an arc's line.
"""

import copy
import math
import random

from etherflyer.referee.game import play_battle
from etherflyer.referee.validation import parse_battle
from tests.playtest.battles import random_rules
from tests.referee import plain_referee as plain

CLOSE_CM = 1e-6


def scrum(seed: int, turns: int = 4, slips: float = 0.25, expanded: bool = False) -> dict:
    """A battle as the data of its file. About `slips` of its turns keep their illegal orders.

    One that is `expanded` has house rules, terrain and forts.
    """
    dice = random.Random(seed)
    size = dice.choice([16, 24, 40, 70])
    battle = {"ship": _fleet(dice, size, tidy=dice.random() < 0.5), "turn": []}
    if dice.random() < 0.7:
        battle["table"] = {"width": size + 24, "depth": size + 24}
    if expanded:
        _expand(dice, battle, size)
    game = plain.Game(battle)
    for _ in range(turns):
        ships = [one for one in game.ships.values() if one["status"] not in ("left", "captured")]
        orders = [_order(dice, ship, ships) for ship in ships if dice.random() < 0.85]
        dice.shuffle(orders)
        tries = 0 if dice.random() < slips else 6
        for attempt in range(tries + len(orders) * bool(tries)):
            trial = copy.deepcopy(game)
            trial.play(orders)
            if not (blamed := {ship for _, ship, _ in trial.faults}):
                break
            orders = [
                _order(dice, game.ships[one["ship"]], ships) if one["ship"] in blamed else one
                for one in orders
                if attempt < tries or one["ship"] not in blamed
            ]
        battle["turn"].append({"order": orders})
        game.play(orders)
        if game.faults:
            break
    return battle


def _expand(dice: random.Random, battle: dict, size: int) -> None:
    battle |= {"rules": random_rules(dice), "terrain": []}
    for entry in battle["ship"]:
        entry["damage"] = min(entry["damage"], plain.set_up(entry, battle["rules"])["hull"])
        if dice.random() < 0.1 and not {"turn", "arrives"} & entry.keys():
            entry |= {"fort": True, "speed": 0}
    ships = list(map(plain.set_up, battle["ship"]))
    for _ in range(dice.randint(1, 8)):
        at, radius = [12 + dice.randrange(size), 12 + dice.randrange(size)], dice.randint(1, 7)
        if dice.random() < 0.4:  # touching a base, at a flat or at a corner
            ship, turn = dice.choice(ships), 30 * dice.randrange(12)
            apart = radius + ship["across"] / 2 / math.cos(math.radians(turn % 60))
            at = list(plain.moved(ship["at"], ship["heading"] + turn, apart))
        piece = {"kind": dice.choice(["rock", "cloud"]), "at": at, "radius": radius}
        aground = any(plain.struck(ship, ship["at"], 0, 0, [piece]) for ship in ships)
        battle["terrain"] += [piece] * (piece["kind"] == "cloud" or not aground)


def _fleet(dice: random.Random, size: int, tidy: bool) -> list[dict]:
    entries: list[dict] = []
    for _ in range(dice.randint(3, 14)):
        entry = {"id": f"S{len(entries)}", "side": dice.choice("ABC"), "class": dice.randint(1, 5)}
        if tidy:
            entry["at"] = [12 + dice.randrange(size), 12 + dice.randrange(size)]
            entry["heading"] = dice.choice([0, 0, 180, 60, 90, 240])
        else:
            entry["at"] = [12 + dice.uniform(0, size), 12 + dice.uniform(0, size)]
            entry |= {"heading": dice.uniform(0, 360), "base_mm": dice.choice([15, 30, 38, 60])}
        if entries and dice.random() < 0.3:
            # Alongside another, touching it or at the limit of boarding or of range.
            other = plain.set_up(dice.choice(entries))
            apart = (other["across"] + entry.get("base_mm", 30) / 10) / 2 + dice.choice(
                [0, 1, 1, 30]
            )
            at = plain.moved(other["at"], other["heading"] + 60 * dice.randrange(6), apart)
            entry |= {"at": list(at), "heading": (other["heading"] + 60 * dice.randrange(6)) % 360}
        entry |= {"civilian": True} if dice.random() < 0.15 else {}
        entry |= {"turn": dice.randint(0, 6), "guns": 5} if dice.random() < 0.1 else {}
        entry |= {"arrives": dice.randint(1, 3)} if dice.random() < 0.12 else {}
        ship = plain.set_up(entry)
        entry["damage"] = dice.choice([0, 0, 0, dice.randint(0, ship["hull"]), ship["hull"]])
        entry["speed"] = dice.choice([0, dice.randint(0, 5), dice.randint(0, ship["max_speed"])])
        placed = [plain.set_up(one) for one in entries if "arrives" not in one]
        inside = all(0 <= length <= size + 24 for length in ship["at"])
        if inside and ("arrives" in entry or not plain.struck(ship, ship["at"], 0, 0, placed)):
            entries.append(entry)
    return entries


def _order(dice: random.Random, ship: dict, ships: list[dict]) -> dict:
    _, speeds, changes = plain.present(ship)
    speed = dice.choice([speeds[0], dice.choice(speeds)]) + (dice.random() < 0.02)
    changes, owed, halves = changes + (dice.random() < 0.03), ship["owed"], []
    for left in (math.ceil(speed / 2), speed // 2):
        words, left = [], left + dice.choices([0, 0.0008, 0.002, 1], [100, 3, 1, 1])[0]
        while left > 0:
            if changes and left >= 2 and dice.random() < (0.4 if owed <= 0 else 0.02):
                words.append(dice.choice("LR"))
                left, changes, owed = left - 2, changes - 1, 1
            else:
                run = min(left, dice.choice([1, 1, 2, 3, 7, 0.5, round(dice.uniform(0.1, 5), 2)]))
                words.append(f"{run:.4f}")
                left, owed = round(left - run, 4), owed - run
        halves.append(words)
    words = [*halves[0], *["|"] * (dice.random() < 0.7), *halves[1]]
    order = {"ship": ship["id"], "speed": speed}
    near = sorted(ships, key=lambda one: math.dist(one["at"], ship["at"]))
    for _ in range(dice.choices([0, 1, 2], [30, 70 if ship["status"] != "hulk" else 2, 1])[0]):
        if dice.random() < 0.35:
            action, rolled = f"board {near[1 % len(near)]['id']}", {"captured": dice.random() < 0.5}
        else:
            action, rolled = f"fire {dice.choice(ships)['id']}", {"hits": dice.randint(0, 5)}
        words.insert(dice.choice([0, dice.randint(0, len(words))]), action)
        order |= rolled if len(order) == 2 and dice.random() < 0.9 else {}
    if dice.random() < 0.04:
        return dice.choice([{"ship": ship["id"]}, {"ship": ship["id"], "speed": speed}])
    return order | {"plot": " ".join(words) or "|"}


def disagreements(battle: dict) -> list[str]:
    """Where the referees differ over a battle that ends with its first illegal turn, if any."""
    ruling, game = play_battle(parse_battle(battle, "scrum")), plain.Game(battle)
    found = []

    def compare(what: str, ours: object, theirs: object) -> None:
        if not _same(ours, theirs):
            found.append(f"{what}: {ours} against {theirs}")

    compare("faults", {(one.turn, one.ship, one.code) for one in ruling.violations}, game.faults)
    stops = {one[:3] for one in ruling.notices if one.code in ("baulked", "stopped")}
    # The real referee says no more about a vessel's stops once it has collided.
    collided = {fault[:2] for fault in game.faults if fault[2] == "collision"}
    compare(
        "stops", *({one for one in some if one[:2] not in collided} for some in (stops, game.stops))
    )
    shots = [(one.turn, one.ship, one.target, one.arc, one.dice, one.range) for one in ruling.shots]
    compare("shots", shots, game.shots)
    for now, ship in zip(ruling.state.ships, game.ships.values(), strict=True):
        keys = ("at", "heading", "speed", "damage", "status", "owed")
        compare(ship["id"], [getattr(now, key) for key in keys], [ship[key] for key in keys])
    return found


def _same(one: object, other: object) -> bool:
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return abs(one - other) < CLOSE_CM if isinstance(one, int | float) else one == other
