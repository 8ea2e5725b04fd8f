"""Checks a result against each option of its command, by the manual alone.

The scenario is read as plain TOML, and none of the toolkit's arithmetic is used.
"""

import math
import re
import tomllib
import warnings
from collections import Counter
from dataclasses import replace
from pathlib import Path

from etherflyer import api
from etherflyer.cli.output import as_flags
from tests.generate.random_requests import CLASSES, NATIONS, NUMERALS, VALUES, Case

FIELDS = {"from": "collection", "length": "minutes", "rules": "rules_file"}
FIELDS["all-models"] = "all_models"
ALLIED = {"Britain": "Anglo|British", "France": "Franco|French", "Spain": "Hispano|Spanish"}
GREAT_POWERS = {*NATIONS, "Russia", "Austria-Hungary", "Italy", "United States", "Spain"}


def run(case):
    """The battle file's tables, or None if it was refused, and all that was said."""
    given = {"kind": case.kind} if case.kind else {"fleets_only": True}
    for flag, text in case.options.items():
        name = flag.removeprefix("--").removeprefix("no-")
        given[FIELDS.get(name, name)] = False if flag.startswith("--no-") else text
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            text = api.battle_text(api.generate(api.Request(**given)))
        except api.InputError as error:
            return None, list(error.worded(as_flags))
        api.parse_battle(text)
    return tomllib.loads(text), [line for each in caught for line in each.message.worded(as_flags)]


def offers(case, refusal):
    """The command as each offer of a refusal would change it."""
    for way in re.split(
        r"(?:,| or) (?=with|as a )", refusal.partition("It would work ")[2].rstrip(".")
    ):
        added, _, dropped = way.partition("without ")
        options = {
            k: v for k, v in case.options.items() if k not in re.findall(r"--[a-z-]+", dropped)
        }
        for flag, text in re.findall(r"(--[a-z-]+)(?: (\d\S*))?", added):
            options[flag] = text or True
        if way:
            models = case.models if "--from" in options else []
            brought = case.brought if "--against" in options else []
            kind = way.split("`")[1] if way.startswith("as a ") else case.kind
            yield Case(kind, options, models, brought)


def audit(case):
    """How the command fared, and each miss."""
    file, said = run(case)
    if file:
        check = Check(case, file, said)
        misses = list(check.misses())
        return "remarked" if check.excused else "honoured", misses
    ways = list(offers(case, said[-1]))
    misses = [] if ways else [f"a refusal with no way out: {said}"]
    for way in ways:
        # Whether a request can be met is settled before any playtest.
        way = replace(way, options=way.options | {"--no-playtest": True})
        file, again = run(way)
        found = Check(way, file, again).misses() if file else [f"refused: {again}"]
        misses += [f"offered {way}: {miss}" for miss in found]
    return "refused", misses


def flies(side, nation):
    """Whether a side's name shows it to be a nation, or an alliance that may include it."""
    words = ALLIED.get(nation) or NATIONS.get(nation, nation)
    return side == nation or bool(re.fullmatch(rf"(.*-)?({words}|led)(-.*)? Alliance", side))


class Check:
    def __init__(self, case, file, said):
        self.case, self.options, self.file, self.said = case, case.options, file, said
        self.ships, self.rules, self.excused = file["ship"], file.get("rules", {}), 0
        self.fleets = {}
        for ship in self.ships:
            self.fleets.setdefault(ship["side"], []).append(ship)

    def is_said(self, *words):
        found = any(all(word in line for word in words) for line in self.said)
        self.excused += found
        return found

    def values(self, ship):
        usual = dict(zip(VALUES, CLASSES[NUMERALS.index(ship["class"])], strict=True))
        usual |= self.rules.get("class", {}).get(ship["class"], {})
        if ship.get("civilian"):
            usual |= {"hull": usual["hull"] // 2, "guns": usual["guns"] // 2}
        usual |= {"max_speed": 0, "turn": 0} if ship.get("fort") else {}
        return tuple(ship.get(key, usual[key]) for key in VALUES)

    def present(self, ship):
        hull, guns, speed, turn = self.values(ship)
        left = hull - ship.get("damage", 0)
        quarters = 4 * (hull - left) // hull
        down = math.floor if self.rules.get("round_down") == "remainder" else math.ceil
        guns, speed = (down(value * (4 - quarters) / 4) for value in (guns, speed))
        return left, guns, speed, max(0, turn - quarters) * (quarters < 3)

    def cost(self, ship):
        hull, guns, speed, turn = self.present(ship)
        pace = max(6, min(speed, 12)) + max(0, speed - 12) / 4
        might = 0.5 + hull + 2 * guns + hull * guns / 16
        return max(0.5, round(might * (18 + pace + 2 * turn) / 84.4, 1))

    def make_up(self, ship):
        return ship["class"], ship.get("civilian", False), self.values(ship), ship.get("damage", 0)

    def misses(self):
        for number, (side, fleet) in enumerate(self.fleets.items()):
            for flag, holds in self.side_options(number, fleet):
                if not holds and not self.is_said(flag, side):
                    yield f"{flag} fails for {side}"
        for flag, holds in self.battle_options():
            if not holds and not self.is_said(flag):
                yield f"{flag} fails"
        yield from self.model_misses()
        yield from self.party_misses()
        for key in ("name", "id"):
            if max(Counter(ship[key].casefold() for ship in self.ships).values()) > 1:
                yield f"two vessels have one {key}"
        if set(self.fleets) & set(NATIONS.values()):
            yield "a side is named by an adjective"
        if self.case.kind:
            yield from self.reach_misses()

    def side_options(self, number, fleet):
        options = self.options
        if "--points" in options:
            yield (
                "--points",
                abs(sum(map(self.cost, fleet)) / float(options["--points"]) - 1) < 0.0501,
            )
        if "--ships" in options:
            ends = options["--ships"].split("-")
            yield "--ships", int(ends[0]) <= len(fleet) <= int(ends[-1])
        if "--classes" in options:
            yield (
                "--classes",
                {ship["class"] for ship in fleet} <= {*options["--classes"].split(",")},
            )
        civilians = any(ship.get("civilian") for ship in fleet)
        yield "--civilians", civilians or "--civilians" not in options
        yield "--no-civilians", not civilians or "--no-civilians" not in options
        if "--no-variants" in options:
            # The manual allows a player's own designs beside the standard vessels.
            rest = [ship for ship in fleet if not ship.get("design", "").startswith("own")]
            plain = ({key: ship[key] for key in ship.keys() - VALUES} for ship in rest)
            yield "--no-variants", list(map(self.values, plain)) == list(map(self.values, rest))
        if "--players" in options:
            counts = options["--players"].split(",")
            wanted = int(counts[number % len(counts)])
            real = [ship for ship in fleet if ship["class"] != "V" and self.present(ship)[2]]
            commands = {ship.get("player") for ship in real}
            players = {ship.get("player") for ship in fleet}
            yield "--players", len(players) == len(commands) == wanted
            yield "--players", wanted == 1 or None not in players
        if "--mirror" in options:
            first = next(iter(self.fleets.values()))
            yield "--mirror", sorted(map(self.make_up, fleet)) == sorted(map(self.make_up, first))
        if self.case.brought and "--points" not in options:
            mine = sum(map(self.cost, next(iter(self.fleets.values()))))
            yield "--against", abs(sum(map(self.cost, fleet)) / mine - 1) < 0.0501

    def battle_options(self):
        options, file, sides = self.options, self.file, list(self.fleets)
        yield "--sides", int(options.get("--sides", len(sides))) == len(sides)
        if "--powers" in options:
            wanted = options["--powers"].split(",")
            starts = (0, 1) if self.case.brought else (0,)
            pairs = (list(zip(sides[n:], wanted, strict=False)) for n in starts)
            fits = (
                len(each) == len(wanted)
                and all(flies(side, one) for side, word in each for one in word.split("+"))
                and all(("+" in word) == ("Alliance" in side) for side, word in each)
                for each in pairs
            )
            yield "--powers", any(fits)
        if "--table" in options:
            yield "--table", "{width:g}x{depth:g}".format(**file["table"]) == options["--table"]
        if "--terrain" in options:
            pieces = len(file.get("terrain", ()))
            least, most = {"none": (0, 0), "light": (2, 60), "heavy": (6, 60)}[options["--terrain"]]
            yield "--terrain", least <= pieces <= most
        if "--turns" in options:
            yield "--turns", file["turn_limit"] == int(options["--turns"])
        if "--length" in options:
            minutes = 10 + 0.75 * len(self.ships) * file["turn_limit"]
            yield "--length", minutes - 7.5 <= int(options["--length"].removesuffix("min"))
        if "--rules" in options:
            yield (
                "--rules",
                self.rules == tomllib.loads(Path(options["--rules"]).read_text())["rules"],
            )
        if "--designs" in options:
            yield "--designs", any(ship.get("design", "").startswith("own") for ship in self.ships)
        if "--tilt" in options:
            shares = list(map(int, options["--tilt"].split(":")))
            aims = [side["target"] for side in file.get("balance", {}).get("side", ())]
            yield "--tilt", aims == [round(share / sum(shares), 4) for share in shares]
        if balance := file.get("balance"):
            fair = all(abs(side["score"] - side["target"]) <= 0.0301 for side in balance["side"])
            yield "--playtest", fair or bool(balance.get("shortfalls"))
        else:
            yield "--playtest", "--no-playtest" in options or len(sides) == 1
        seats = {(ship["player"], ship["side"]) for ship in self.ships if "player" in ship}
        yield "a player on two sides", len(seats) == len(dict(seats))

    def party_misses(self):
        options, hands = self.options, {}
        for ship in self.ships:
            hands.setdefault(ship.get("player"), []).append(ship)
        people = options.get("--people", "")
        names = [] if people.isdecimal() else list(filter(None, people.split(",")))
        if people:
            if None in hands or len(hands) != (len(names) or int(people)):
                yield "--people: the number of players is wrong"
            if not {name.lower() for name in names} <= {str(name).lower() for name in hands}:
                yield "--people: somebody has lost their name"
            teams = Counter(ships[0]["side"] for ships in hands.values()).values()
            if max(teams) - min(teams) > 1 and not options.keys() & {"--players", "--against"}:
                yield "--people: the teams differ by more than one"
        if not (people or "--players" in options):
            return
        owners = {model.get("player") for model in self.case.models if self.present(model)[0] > 0}
        drawn = list(self.fleets.values())[bool(self.case.brought) :]
        guests = any("Player" in ship.get("player", "") for fleet in drawn for ship in fleet)
        if guests and owners - {None} - hands.keys():
            yield "an owner has no place, while an unnamed player has one"
        for player, ships in hands.items():
            fleet = self.fleets[ships[0]["side"]]
            share = sum(map(self.cost, fleet)) / len({ship.get("player") for ship in fleet})
            real = [ship for ship in ships if ship["class"] != "V" and self.present(ship)[2]]
            if people and not real and not self.case.brought:
                yield f"--people: {player} has no command"
            armed = any(self.values(ship)[1] and not ship.get("civilian") for ship in real)
            enough = armed and sum(map(self.cost, ships)) > share / 2 - 0.01
            if player and not enough and not self.is_said(player, "has only"):
                yield f"{player} has a poor command in silence"

    def model_misses(self):
        case, fleets = self.case, list(self.fleets.values())
        for model in (*case.models, *case.brought):
            if self.present(model)[0] <= 0 and not self.is_said("no hull left"):
                yield f"{model['name']} is left out in silence"
        if case.brought:
            fit = [model for model in case.brought if self.present(model)[0] > 0]
            if len(fit) != len(fleets[0]):
                yield "--against: the fleet has changed in number"
            yield from self.copies_of(fit, fleets.pop(0))
        if case.models:
            fit = [model for model in case.models if self.present(model)[0] > 0]
            drawn = [ship for fleet in fleets for ship in fleet]
            yield from self.copies_of(fit, drawn)
            if "--all-models" in self.options and len(drawn) != len(fit):
                yield "--all-models: some are not on the table"

    def copies_of(self, models, ships):
        stock = Counter(model["name"] for model in models)
        for ship in ships:
            name = ship.get("model", ship["name"]).partition(" No. ")[0].partition(", class")[0]
            stock[name] -= 1
            if stock[name] < 0:
                yield f"{ship['name']} is not a model that is left"
                continue
            model = next(model for model in models if model["name"] == name)
            if self.make_up(ship) != self.make_up(model):
                if not any(self.is_said(ship["name"], how) for how in ("place of", "played by")):
                    yield f"{ship['name']} was altered in silence"
                if self.make_up(ship)[:3] != self.make_up(model)[:3] and "model" not in ship:
                    yield f"the file does not say which model plays {ship['name']}"
            if ship.get("owner") != model.get("player", "club"):
                yield f"{ship['name']} has the wrong owner"
            if self.base(ship) != self.base(model):
                yield f"{ship['name']} is on another base"
            owner = model.get("player")
            if owner not in (None, ship.get("player")) and not self.is_said(owner, "lends"):
                yield f"{ship['name']} was taken from {owner} in silence"
            if not flies(ship["side"], model.get("side", ship["side"])):
                shared = "--shared" in self.options or self.is_said("--shared")
                asked = ship["side"] in self.options.get("--powers", "")
                if not shared or (ship["side"] in GREAT_POWERS and not asked):
                    yield f"{ship['name']} flies false colours"

    def base(self, ship):
        return ship.get("base_mm", self.rules.get("base_mm", 30)) / 10

    def step(self, ship):
        return self.rules.get("acceleration", range(1, 6))[NUMERALS.index(ship["class"])]

    def flown(self, ship, *, stopping=False):
        """The most cm that it can fly in the game."""
        step, speed, gone = self.step(ship), ship.get("speed", 0), 0
        for left in reversed(range(self.file["turn_limit"] + 1 - ship.get("arrives", 1))):
            most = min(self.present(ship)[2], step * left if stopping else 99)
            speed = max(speed - step, min(speed + step, most))
            gone += speed
        return -math.inf if stopping and speed else gone

    def nearest(self, ship, target):
        """The least gap between their bases, if a hulk drifts and any other vessel waits."""
        (x, y), speed = target["at"], target.get("speed", 0) * (not self.present(target)[0])
        angle = math.radians(target.get("heading", 0))
        for _ in range(self.file["turn_limit"]):
            speed = max(0, speed - self.step(target))
            x, y = x + speed * math.sin(angle), y + speed * math.cos(angle)
        return math.dist(ship["at"], (x, y)) - (self.base(ship) + self.base(target)) / math.sqrt(3)

    def reach_misses(self):
        table = self.file["table"]
        for ship in self.ships:
            if not (0 < ship["at"][0] < table["width"] and 0 < ship["at"][1] < table["depth"]):
                yield f"{ship['id']} starts off the table"
            if ship.get("arrives", 1) > self.file["turn_limit"]:
                yield f"{ship['id']} never arrives"
        for objective in self.file["objective"]:
            for side in [objective["side"]] if "side" in objective else self.fleets:
                if not self.can_reach(objective, side):
                    yield f"{side} cannot reach its `{objective['kind']}` objective"

    def can_reach(self, objective, side):
        kind, table = objective["kind"], self.file["table"]
        ours = [ship for ship in self.fleets[side] if self.present(ship)[0]]
        armed = [ship for ship in ours if self.present(ship)[1]]
        named = [ship for ship in self.ships if ship["id"] in objective.get("ships", ())]
        if kind == "leave":
            edge = {"west": 0, "east": table["width"]}[objective["edge"]]
            return all(self.flown(ship) > abs(ship["at"][0] - edge) for ship in named or ours)
        if kind == "hold":
            gaps = (math.dist(ship["at"], objective["at"]) - self.flown(ship) for ship in armed)
            return any(gap <= objective["radius"] for gap in gaps)
        if kind == "capture":
            return all(any(self.can_take(ship, prize) for ship in ours) for prize in named)
        if kind == "damage":
            enemies = [ship for ship in self.ships if ship["side"] != side]
            hit = (any(self.can_hit(ship, each) for ship in armed) for each in named or enemies)
            return all(hit) if named else any(hit)
        return True

    def can_take(self, ship, prize):
        boarding = prize["side"] != ship["side"] and self.present(prize)[0] > 0
        return (
            ship is not prize
            and self.nearest(ship, prize) - self.flown(ship, stopping=boarding) <= 1
        )

    def can_hit(self, ship, target):
        return self.nearest(ship, target) - self.flown(ship) - self.flown(target) <= self.rules.get(
            "range", 30
        )
