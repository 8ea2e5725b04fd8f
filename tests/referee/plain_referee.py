"""A deliberately plain second referee, to compare the real one with.

It imports nothing from the toolkit and does not use Shapely: contact is found by separating axes,
baulking by trying every move, and each number is typed in again from the rules. It had the same
author as the real referee, so it can catch a slip but not a shared misreading of the rules.

A battle is a dict with the keys of a battle file. Plots have a space between all their steps.
"""

import math

CLASSES = {
    1: (32, 16, 8, 1),
    2: (24, 12, 12, 2),
    3: (16, 8, 16, 3),
    4: (8, 4, 20, 4),
    5: (2, 1, 28, 5),
}
RULES = {"range": 30, "reroll": True, "arc": 60, "end_on_fraction": 0.5, "boarding_reach": 1}
RULES |= {"acceleration": (1, 2, 3, 4, 5), "damage_bands": (25, 50, 75), "civilian_fraction": 0.5}
EQUAL = 0.001 + 1e-9


def unit(degrees):
    return math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


def dot(one, other):
    return one[0] * other[0] + one[1] * other[1]


def moved(at, heading, run):
    return at[0] + run * unit(heading)[0], at[1] + run * unit(heading)[1]


def hexagon(ship, at, less=0.0):
    radius = (ship["across"] / 2 - less) / math.cos(math.radians(30))
    return [moved(at, ship["heading"] + 30 + 60 * side, radius) for side in range(6)]


def meeting(ship, at, heading, run, other, less):
    """How far along a run a hexagon first meets another or a rock, or None if it never does."""
    if "radius" in other:
        return grounding(ship, at, heading, run, other["at"], other["radius"] - 2 * less)
    if math.dist(at, other["at"]) > run + ship["across"] + other["across"]:
        return None
    mine, theirs = hexagon(ship, at, less), hexagon(other, other["at"], less)
    first, last = 0.0, run
    for degrees in [one["heading"] + 60 * side for one in (ship, other) for side in range(3)]:
        axis = unit(degrees)
        a, b = [dot(axis, corner) for corner in mine], [dot(axis, corner) for corner in theirs]
        low, high, rate = min(b) - max(a), max(b) - min(a), dot(axis, unit(heading))
        if abs(rate) > 1e-12:
            first = max(first, min(low / rate, high / rate))
            last = min(last, max(low / rate, high / rate))
        elif low > 0 or high < 0:
            return None
    return first if first <= last else None


def off_line(point, a, b):
    side = (b[0] - a[0], b[1] - a[1])
    part = min(1, max(0, dot((point[0] - a[0], point[1] - a[1]), side) / (dot(side, side) or 1)))
    return math.dist(point, (a[0] + part * side[0], a[1] + part * side[1]))


def grounding(ship, at, heading, run, centre, radius):
    """By halving: a base meets a rock if any corner's track, or its outline at either end, does."""

    def meets(length):
        ends = hexagon(ship, at), hexagon(ship, moved(at, heading, length))
        sides = [pair for end in ends for pair in zip(end, end[1:] + end[:1], strict=True)]
        lines = [*sides, *zip(*ends, strict=True), (at, moved(at, heading, length))]
        near = min(off_line(centre, *line) for line in lines)
        return near < radius or off_line(centre, *lines[-1]) < ship["across"] / 2

    if math.dist(at, centre) > run + ship["across"] + radius or not meets(run):
        return None
    clear = 0.0
    while run - clear > 1e-9:
        middle = (clear + run) / 2
        clear, run = (clear, middle) if meets(middle) else (middle, run)
    return clear


def struck(ship, at, heading, run, others):
    return [one for one in others if meeting(ship, at, heading, run, one, EQUAL / 2) is not None]


def gap(ship, other):
    if meeting(ship, ship["at"], 0, 0, other, 0) is not None:
        return 0.0
    shapes = hexagon(ship, ship["at"]), hexagon(other, other["at"])
    distances = []
    for corners, outline in (shapes, shapes[::-1]):
        for a, b in zip(outline, outline[1:] + outline[:1], strict=True):
            distances += [off_line(corner, a, b) for corner in corners]
    return min(distances)


def arc(ship, other):
    half = 0 if ship.get("fort") else ship["rules"]["arc"] / 2
    for name, middle in (("front", ship["heading"]), ("rear", ship["heading"] + 180)):
        outside = []
        for x, y in hexagon(other, other["at"]):
            east, north = x - ship["at"][0], y - ship["at"][1]
            off = abs((math.degrees(math.atan2(east, north)) - middle + 180) % 360 - 180)
            outside.append(math.hypot(east, north) * math.sin(math.radians(min(off - half, 90))))
        if max(outside) <= EQUAL:
            return name
    return "broadside"


def way_out(ship, at, heading, left, changes, owed, others):
    """Whether some way to spend `left` cm is clear."""
    for run in range(left, -1, -1):
        if run and struck(ship, at, heading, run, others):
            continue
        if run == left:
            return True
        if changes > 0 and run >= owed - EQUAL and left - run >= 2:
            there = moved(at, heading, run)
            for turn in (-60, 60):
                if way_out(ship, there, heading + turn, left - run - 2, changes - 1, 1, others):
                    return True
    return False


def set_up(entry, rules=None):
    rules = RULES | (rules or {})
    hull, guns, speed, turn = CLASSES[entry["class"]]
    if entry.get("civilian"):
        hull, guns = (
            max(1, int(hull * rules["civilian_fraction"])),
            int(guns * rules["civilian_fraction"]),
        )
    ship = {"hull": hull, "guns": guns, "max_speed": speed, "turn": turn, "heading": 0, "speed": 0}
    ship |= {"damage": 0, "owed": 0, "across": entry.get("base_mm", 30) / 10, **entry}
    ship |= {"rules": rules} | ({"max_speed": 0, "turn": 0} if entry.get("fort") else {})
    ship["status"] = "waiting" if "arrives" in entry else afloat(ship)
    return ship


def afloat(ship):
    return "hulk" if ship["damage"] >= ship["hull"] else "active"


def present(ship):
    """Gun dice, legal speeds and Turn, after damage."""
    band = sum(
        100 * ship["damage"] >= at * ship["hull"] for at in (*ship["rules"]["damage_bands"], 100)
    )
    change = ship["rules"]["acceleration"][ship["class"] - 1]
    guns, most = (ship[key] - ship[key] * band // 4 for key in ("guns", "max_speed"))
    low = max(0, ship["speed"] - change)
    high = max(low, min(most, ship["speed"] + change))
    return guns, range(low, high + 1), max(0, ship["turn"] - band) if band < 3 else 0


def price(step):
    return 2 if step in ("L", "R") else step if isinstance(step, float) else 0


def phases(plot, speed):
    words, steps = iter(plot.split()), []
    for word in words:
        if word in ("fire", "board"):
            steps.append((word, next(words)))
        else:
            steps.append(word if word in ("L", "R", "|") else float(word))
    if "|" in steps:
        return steps[: steps.index("|")], steps[steps.index("|") + 1 :]
    first, room = [], float(math.ceil(speed / 2))
    while steps and (price(steps[0]) == 0 or room > EQUAL):
        step = steps.pop(0)
        if isinstance(step, float) and step > room + EQUAL:
            steps.insert(0, step - room)
            step = room
        first.append(step)
        room -= price(step)
    return first, steps


def paper_faults(ship, speeds):
    speed, (first, second) = ship["speed"], ship["plot"]
    if speed not in speeds:
        yield "speed"
    for steps, due in ((first, math.ceil(speed / 2)), (second, speed // 2)):
        if abs(sum(map(price, steps)) - due) > EQUAL:
            yield "distance"
    if sum(step in ("L", "R") for step in first + second) > ship["changes"]:
        yield "turn-limit"
    owed = ship["owed"]
    for step in first + second:
        if step in ("L", "R") and owed > EQUAL:
            yield "straight-run"
        owed = 1 if step in ("L", "R") else owed - price(step)
    actions = [step for step in first + second if isinstance(step, tuple)]
    if len(actions) > 1:
        yield "second-action"
    if actions and ship["was_hulk"]:
        yield "cannot-act"


class Game:
    """Plays a battle. Each of `faults` and `stops` is a set of (turn, ship, what)."""

    def __init__(self, battle):
        self.table = battle.get("table")
        self.ships = {entry["id"]: set_up(entry, battle.get("rules")) for entry in battle["ship"]}
        self.terrain = battle.get("terrain", [])
        self.turn, self.faults, self.stops, self.shots = 0, set(), set(), []
        for turn in battle.get("turn", []):
            self.play(turn["order"])

    def on_table(self):
        return [ship for ship in self.ships.values() if ship["status"] in ("active", "hulk")]

    def play(self, orders):
        self.turn += 1
        for ship in self.ships.values():
            due = ship["status"] == "waiting" and ship["arrives"] <= self.turn
            if due and not struck(ship, ship["at"], 0, 0, self.on_table()):
                ship["status"] = afloat(ship)
        orders = {order["ship"]: order for order in orders}
        movers = self.on_table()
        for ship in movers:
            self.write(ship, orders.get(ship["id"]))
        listed = [*orders, *self.ships]
        movers.sort(key=lambda ship: (ship["speed"], listed.index(ship["id"])))
        for phase in (0, 1):
            for ship in movers:
                if ship["status"] != "left":
                    self.move(ship, phase)
        for ship in movers:
            ship["damage"] = min(ship["hull"], ship["damage"] + ship["hit"])
            if ship["prize"]:
                ship["status"] = "captured"
            elif ship["status"] != "left":
                ship["status"] = afloat(ship)

    def write(self, ship, order):
        guns, speeds, changes = present(ship)
        speed = (order or {}).get("speed", min(speeds, key=lambda one: abs(one - ship["speed"])))
        ship.update(order=order, dice=guns, changes=changes, speed=speed, hit=0)
        ship.update(prize=False, acted=False, was_hulk=ship["status"] == "hulk")
        ship["plot"] = phases((order or {}).get("plot", str(speed)), speed)
        self.faults |= {(self.turn, ship["id"], code) for code in paper_faults(ship, speeds)}

    def move(self, ship, phase):
        others = [one for one in self.on_table() if one is not ship]
        others += [piece for piece in self.terrain if piece["kind"] == "rock"]
        due = (ship["speed"] + 1 - phase) // 2
        outset = (ship["at"], ship["heading"], due, ship["changes"], ship["owed"])
        stopped = False
        for step in ship["plot"][phase]:
            if isinstance(step, tuple):
                self.faults |= {(self.turn, ship["id"], code) for code in self.act(ship, *step)}
            elif stopped or step == 0:
                continue
            elif step in ("L", "R"):
                ship["heading"] = (ship["heading"] + (60 if step == "R" else -60)) % 360
                ship.update(changes=ship["changes"] - 1, owed=1)
            else:
                course = (ship, ship["at"], ship["heading"], step)
                if met := struck(*course, others):
                    stopped, step = True, min(meeting(*course, one, 0) for one in met)
                    offence = ship["order"] and way_out(ship, *outset, others)
                    what = "collision" if offence else "baulked" if ship["order"] else "stopped"
                    (self.faults if offence else self.stops).add((self.turn, ship["id"], what))
                ship["at"] = moved(ship["at"], ship["heading"], step)
                ship["owed"] = ship["owed"] - step if ship["owed"] - step > EQUAL else 0
        if self.table:
            x, y = ship["at"]
            if min(x, y, self.table["width"] - x, self.table["depth"] - y) < -EQUAL:
                ship["status"] = "left"

    def act(self, ship, kind, name):
        if ship["acted"] or ship["was_hulk"] or ship["prize"]:
            return
        ship["acted"], target = True, self.ships[name]
        if target is ship or target["status"] not in ("active", "hulk") or target["prize"]:
            yield "bad-target"
        elif kind == "fire":
            rules, line = ship["rules"], (ship["at"], target["at"])
            met = [
                one["kind"]
                for one in self.terrain
                if off_line(one["at"], *line) < one["radius"] - EQUAL
            ]
            far = (distance := gap(ship, target)) > rules["range"] + EQUAL
            yield from ["out-of-range"] * far + ["no-line-of-fire"] * ("rock" in met)
            if far or "rock" in met:
                return
            where = arc(ship, target)
            dice = int(ship["dice"] * (1 if where == "broadside" else rules["end_on_fraction"]))
            dice //= 2 if "cloud" in met else 1
            if not rules["reroll"] and ship["order"].get("hits", 0) > dice > 0:
                yield "too-many-hits"
            self.shots.append((self.turn, ship["id"], name, where, dice, distance))
            target["hit"] += ship["order"].get("hits", 0) if dice else 0
        elif target["side"] == ship["side"] and not target["was_hulk"]:
            yield "bad-target"
        else:
            near = gap(ship, target) <= ship["rules"]["boarding_reach"] + EQUAL
            slow = target["was_hulk"] or ship["speed"] == target["speed"] == 0
            yield from [] if near else ["boarding-distance"]
            yield from [] if slow else ["boarding-speed"]
            if near and slow and (target["was_hulk"] or ship["order"].get("captured")):
                target["prize"] = True
