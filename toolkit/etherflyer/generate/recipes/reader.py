"""Finding a recipe, and the mistakes that show when one part of it is held against another."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from etherflyer.battle.model import STANDARD_OBJECTIVES, WORTH_KEYS
from etherflyer.files.battle.crosscheck import objective_keys
from etherflyer.files.reading import read_text
from etherflyer.files.shelf import shelf, shipped
from etherflyer.files.toml.positions import Where
from etherflyer.files.toml.problems import Problem
from etherflyer.files.toml.reader import parse_file
from etherflyer.generate.recipes.schema import ObjectiveEntry, Recipe, Role
from etherflyer.rules import limits
from etherflyer.rules.limits import LARGEST_TABLE_CM
from etherflyer.rules.measure import EDGES
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import choose, did_you_mean, folded

MOST_GROUPS = 6
LANDMARKS = ("centre", *EDGES)
STORY_WORDS = ("place", "sides", "quarry", "first", "second", "us", "them")

# The keys that may name a dial, and the values that each can take.
_RANGES = {
    "at": (-LARGEST_TABLE_CM, LARGEST_TABLE_CM),
    "damage": (0, 1),
    "speed": (0, 1),
    "spacing": (1, 100),
    "arrives": (1, limits.TURNS),
    "share": (0, limits.SHARE),
    "points": (0, 10_000),
    "per_hit": (0, limits.PER_BOX),
    "per_box": (0, limits.PER_BOX),
    "radius": (1, LARGEST_TABLE_CM),
}


def kinds() -> list[str]:
    return shelf("recipes")


def recipe_text(kind: str) -> str:
    return shipped(f"recipes/{kind}")


def load_recipe(kind_or_path: str) -> Recipe:
    """A built-in kind, or else the recipe in a file."""
    path = Path(kind_or_path)
    if folded(kind_or_path) in kinds() or not (path.suffix or path.is_file()):
        return _built_in(choose(kind_or_path, kinds(), "kind"))
    return parse_recipe(read_text(path), str(path))


@cache
def _built_in(kind: str) -> Recipe:
    return parse_recipe(recipe_text(kind), kind)


def parse_recipe(text: str, source: str = "recipe") -> Recipe:
    return parse_file(text, source, Recipe, _check)


def _check(recipe: Recipe) -> Iterator[Problem]:
    roles, sides = len(recipe.roles), limits.PLAYTEST_SIDES
    if not (roles == 1 if recipe.repeats else 2 <= roles <= sides):
        yield Problem(("role",), f"give 2 to {sides} roles, or one with `repeats = true`.")
        return
    own = sum(len(role.objectives) for role in recipe.roles)
    total = own * (recipe.sides[1] if recipe.repeats else 1) + len(recipe.objectives)
    total += len(STANDARD_OBJECTIVES) * recipe.standard_scoring
    if not 0 < total <= limits.OBJECTIVES:
        yield Problem((), f"it makes {total} objectives, and may make 1 to {limits.OBJECTIVES}.")
        return
    for name, dial in recipe.dials.items():
        if not dial.range[0] <= dial.default <= dial.range[1]:
            yield Problem(("dial", name, "default"), "this is outside its range.")
    origins, taken = list(LANDMARKS), list(STORY_WORDS)
    for number, role in enumerate(recipe.roles):
        if role.name in taken or "-" in role.name:
            text = f"a role's name has no hyphen, and is none of: {', '.join(taken)}."
            yield Problem(("role", number, "name"), text)
        taken.append(role.name)
        yield from _check_groups(recipe, role, ("role", number), origins)
    for number, role in enumerate(recipe.roles):
        for place, entry in enumerate(role.objectives):
            yield from _check_objective(recipe, entry, ("role", number, "objective", place), role)
    for place, entry in enumerate(recipe.objectives):
        yield from _check_objective(recipe, entry, ("objective", place), None)
    for place, patch in enumerate(recipe.terrain):
        if patch.origin not in origins:
            text = f"no such place. {did_you_mean(patch.origin, origins)}"
            yield Problem(("terrain", place, "from"), text)
        yield from _check_amounts(recipe, patch, ("at",), ("terrain", place))
    if (pieces := sum(patch.count[1] for patch in recipe.terrain)) > limits.TERRAIN:
        yield Problem(("terrain", 0), f"{pieces} pieces is above the limit of {limits.TERRAIN}.")


def _check_groups(
    recipe: Recipe, role: Role, where: Where, origins: list[str]
) -> Iterator[Problem]:
    """Adds each group to `origins`, as later groups may be measured from it."""
    if sum(group.is_main for group in role.groups) != 1 or len(role.groups) > MOST_GROUPS:
        text = f"give up to {MOST_GROUPS} groups, and just one with neither `count` nor `share`."
        yield Problem((*where, "group"), text)
    for number, group in enumerate(role.groups[:MOST_GROUPS]):
        here = (*where, "group", number)
        if group.origin not in origins:
            text = (
                f"name the centre, an edge or a group above. {did_you_mean(group.origin, origins)}"
            )
            yield Problem((*here, "from"), text)
        if group.name in origins:
            yield Problem((*here, "name"), f"{quoted(group.name)} is taken. Choose another.")
        origins.append(group.name)
        if group.fort and (group.is_main or group.arrives != 1):
            text = "forts need a `count` or a `share`, and are there from the start."
            yield Problem((*here, "fort"), text)
        keys = ("at", "damage", "speed", "spacing", "arrives")
        yield from _check_amounts(recipe, group, keys, here)


def _check_objective(
    recipe: Recipe, entry: ObjectiveEntry, where: Where, role: Role | None
) -> Iterator[Problem]:
    groups = [group.name for each in recipe.roles for group in each.groups]
    own = [group.name for group in role.groups] if role and not role.repeats else []
    yield from objective_keys(entry, where)
    if entry.origin not in (origins := [*LANDMARKS, *groups]):
        yield Problem((*where, "from"), f"no such place. {did_you_mean(entry.origin, origins)}")
    if entry.ships is None:
        if entry.flagship or entry.wins_at == "all":
            yield Problem((*where, "ships"), "this is missing. Name the group that is meant.")
    elif entry.ships not in groups:
        yield Problem((*where, "ships"), f"no such group. {did_you_mean(entry.ships, groups)}")
    elif entry.ships in own and entry.kind in ("damage", "rout"):
        yield Problem((*where, "ships"), "a side cannot score for harming its own vessels.")
    if not any(getattr(entry, key) for key in (*WORTH_KEYS, "wins_at")):
        yield Problem(where, "it is worth nothing. Give it `points`, `per_hit` or `wins_at`.")
    yield from _check_amounts(recipe, entry, ("at", *WORTH_KEYS, "radius"), where)


def _check_amounts(
    recipe: Recipe, entry: object, keys: Sequence[str], where: Where
) -> Iterator[Problem]:
    for key in keys:
        given = getattr(entry, key)
        least, most = _RANGES[key]
        for amount in given if isinstance(given, tuple) else [given]:
            ends = [] if amount is None else [amount]
            if isinstance(amount, str):
                dial = recipe.dials.get(amount.removeprefix("-"))
                if dial is None or (dial.per_side and where[0] != "role"):
                    names = list(recipe.dials)
                    hint = did_you_mean(amount, names) if names else "Add a [dial.NAME] heading."
                    hint = "Only a role can use a dial that is `per_side`." if dial else hint
                    yield Problem((*where, key), f"{quoted(amount)} is no dial here. {hint}")
                    continue
                ends = [-end if amount.startswith("-") else end for end in dial.range]
            if not all(least <= end <= most for end in ends):
                yield Problem((*where, key), f"this must stay between {least:,} and {most:,}.")
