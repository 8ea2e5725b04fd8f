"""Random commands, with the files that they name and a plain record of what is in those files."""

from dataclasses import dataclass, field
from random import Random

KINDS = (
    *("fleet-action", "duel", "convoy", "blockade-run", "cutting-out"),
    *("pursuit", "ambush", "salvage", "melee", "raid", "passage"),
)
NUMERALS = ("I", "II", "III", "IV", "V")
VALUES = ("hull", "guns", "max_speed", "turn")
CLASSES = ((32, 16, 8, 1), (24, 12, 12, 2), (16, 8, 16, 3), (8, 4, 20, 4), (2, 1, 28, 5))
NATIONS = {"Britain": "British", "France": "French", "Germany": "German", "Japan": "Japanese"}
HOUSE_RULES = (
    "[rules]\nbase_mm = 50\n",
    '[rules]\nround_down = "remainder"\n',
    "[rules.class.II]\nmax_speed = 7\n[rules.class.III]\nmax_speed = 9\nturn = 1\n",
    "[rules.class.I]\nhull = 48\n[rules.class.IV]\nguns = 6\n",
    "[rules]\nrange = 15\nhit_on = 5\n",
    "[rules]\nrange = 60\nacceleration = [1, 1, 1, 2, 2]\n",
)


@dataclass
class Case:
    kind: str | None  # None for `fleet`
    options: dict  # by flag: text, or True for a switch
    models: list = field(default_factory=list)  # as a battle file's ships, one for each model
    brought: list = field(default_factory=list)

    def __str__(self):
        words = (flag if text is True else f"{flag} {text}" for flag, text in self.options.items())
        return " ".join([f"generate {self.kind}" if self.kind else "fleet", *words])


def random_case(seed, folder, playtest=False):
    rng = Random(f"request {seed}")
    kind = rng.choice(KINDS) if rng.random() < 0.7 else None
    case = Case(kind, {"--seed": str(rng.randrange(10_000))})
    options, any_sides = case.options, kind in (None, "fleet-action", "melee")
    sides = 3 if kind == "melee" else 2

    def maybe(chance, flag, *choices):
        if rng.random() < chance:
            options[flag] = rng.choice(choices) if choices else True

    def saved(flag, name, text):
        options[flag] = str(folder / f"{seed}-{name}")
        (folder / f"{seed}-{name}").write_text(text, "utf-8")

    if rng.random() < (0.35 if any_sides else 0.03):
        options["--sides"] = str(sides := rng.randint(1 if kind is None else 2, 6))
    maybe(0.35, "--points", "20", "36", "50", "64.5", "80", "100", "150", "240")
    maybe(0.3, "--ships", "1", "2", "3", "4", "6", "2-4", "4-6", "5-9")
    maybe(0.3, "--players", "1", "2", "3", ",".join(str(rng.randint(1, 3)) for _ in range(sides)))
    maybe(0.25, "--classes", "I,II", "II,III,IV", "III", "I,III,V", "III,IV,V", "I", "IV,V")
    maybe(0.25, rng.choice(["--civilians", "--no-civilians"]))
    maybe(0.15, "--no-variants")
    maybe(0.2, "--powers", ",".join(rng.sample([*NATIONS, "Spain"], rng.randint(1, min(3, sides)))))
    maybe(0.2 if any_sides or kind == "duel" else 0.03, "--mirror")
    maybe(0.1, "--tilt", ":".join(str(rng.randint(4, 6)) for _ in range(max(2, sides))))
    if kind:
        maybe(0.3, "--table", "90x90", "120x90", "180x120", "240x150", "400x300")
        maybe(0.25, "--length", "30min", "60min", "90min", "120min", "240min")
        maybe(0.3, "--turns", "1", "2", "3", "4", "6", "8", "12", "20")
        maybe(0.25, "--terrain", "light", "heavy", "heavy", "none")
    if rng.random() < 0.15:
        saved("--rules", "rules.toml", rng.choice(HOUSE_RULES))
    if (chance := rng.random()) < 0.38:
        nations = rng.sample(list(NATIONS), rng.choice([0, 0, 1, 2, 2, 3]))
        case.models, text = random_sheet(rng, "Model", rng.randint(4, 22), nations)
        saved("--from", "box.csv", text)
        maybe(0.25, "--shared")
    elif chance < 0.45:
        case.models, text = random_game(rng)
        saved("--from", "game.toml", text)
    elif chance < 0.57:
        saved("--designs", "designs.toml", random_designs(rng))
    if rng.random() < 0.2:
        nations = rng.choice([[], ["Britain"], ["Japan"]])
        case.brought, text = random_sheet(rng, "Mine", rng.randint(1, 4), nations)
        saved("--against", "mine.csv", text)
    _add_party(case, Random(f"party {seed}"))
    if not playtest:
        options["--no-playtest"] = True
    return case


def _add_party(case, rng):
    options = case.options
    if rng.random() < (0.45 if case.models else 0.12):
        names = rng.sample(["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "ann"], rng.randint(2, 6))
        options["--people"] = rng.choice([str(rng.randint(1, 9)), ",".join(names)])
        if rng.random() < 0.9:
            options.pop("--players", None)
    if case.models and rng.random() < 0.3:
        options["--all-models"] = True
        for flag in ("--points", "--ships", "--classes", "--length", "--against", "--mirror"):
            if rng.random() < 0.7:
                options.pop(flag, None)
        case.brought *= "--against" in options
    if "--powers" in options and rng.random() < 0.25:
        options["--powers"] += f"+{rng.choice(list(NATIONS))}"


def random_sheet(rng, stem, rows, nations):
    owners = rng.sample(["Ann", "Bob", "Cy", "Di"], rng.choice([0, 0, 1, 2, 4]))
    as_adjectives, slow = rng.random() < 0.3, rng.random() < 0.2
    keys = ("name", "class", "side", "player", "civilian", "guns", "max_speed", "damage", "base_mm")
    models, lines = [], [",".join((*keys, "quantity"))]
    for row in range(rows):
        number = rng.choices(range(5), (2, 3, 4, 3, 2) if row else (1, 1, 1, 1, 0))[0]
        model = {"name": f"{stem} {row}", "class": NUMERALS[number]}
        hull = CLASSES[number][0]
        if row and rng.random() < 0.25:
            model["civilian"], hull = True, hull // 2
        for key, chance, value in (
            ("side", 0.85 * bool(nations), rng.choice(nations or [""])),
            ("player", 0.8 * bool(owners), rng.choice(owners or [""])),
            ("guns", 0.08 * bool(row), rng.randint(0, 9)),
            ("max_speed", 0.5 if slow else 0.05, rng.randint(3, 9)),
            ("damage", 0.15, rng.randint(1, hull if row else hull - 1)),
            ("base_mm", 0.1, rng.choice([25, 40, 60])),
        ):
            if rng.random() < chance:
                model[key] = value
        quantity, cells = rng.choice([1, 1, 1, 2, 3]), dict(model)
        if as_adjectives and "side" in model:
            cells["side"] = NATIONS[model["side"]]
        lines.append(",".join([*(str(cells.get(key, "")) for key in keys), str(quantity)]))
        models += [model] * quantity
    return models, "\n".join(lines) + "\n"


def random_game(rng):
    """Two lines at rest, which fire on each other for a turn."""
    models, ships, orders = [], "", "[[turn]]\n"
    for file in range(rng.randint(3, 7)):
        for letter, other, side, east in (("A", "B", "France", 50), ("B", "A", "Japan", 60)):
            number, hits = rng.randrange(4), rng.randint(0, 4)
            had = rng.choice([0, 0, CLASSES[number][0] - 4])
            name = f"Model {letter}{file}"
            model = {"name": name, "class": NUMERALS[number], "side": side}
            models.append(model | {"damage": had + min(1, hits)})
            ships += "[[ship]]\n" + "".join(f'{key} = "{text}"\n' for key, text in model.items())
            ships += f'id = "{letter}{file}"\nat = [{east}, {10 + 8 * file}]\ndamage = {had}\n'
            orders += f'[[turn.order]]\nship = "{other}{file}"\nspeed = 0\n'
            orders += f'plot = "fire {letter}{file}"\nhits = {min(1, hits)}\n'
    return models, ships + orders


def random_designs(rng):
    text = ""
    for number in range(rng.randint(1, 3)):
        text += f'[[design]]\nname = "own {number}"\nclass = {rng.randint(1, 4)}\n'
        text += f"hull = {rng.randint(6, 40)}\nmax_speed = {rng.randint(4, 24)}\n"
        text += 'powers = ["France"]\n' * (rng.random() < 0.3)
    return text
