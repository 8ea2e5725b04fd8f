"""The tables of a file as a form has them, read so that each problem names its field."""

import re
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option
from etherflyer.service.folder import discreetly
from etherflyer.words.figures import capital

Draft = dict[str, Any]

# "draft, ship 2 (A2): `at`: its base overlaps..."
_PLACED = re.compile(
    r"draft(?:, (?:\[(?P<table>[\w.]+)\]|(?P<list>\w+) (?P<number>\d+)(?: \(.*?\))?))?: "
    r"(?:`(?P<key>\w+)`: )?(?P<text>.*)",
    re.DOTALL,
)


def read_draft(tables: Draft) -> Battle:
    """A problem names its field, as in `ship.0.at` or `rules.class.II.turn`."""
    try:
        return discreetly(tables, "draft")
    except InputError as error:
        raise InputError(*map(_beside_its_field, error.worded(option))) from None


def _beside_its_field(problem: str) -> str:
    if problem.startswith("draft, turn "):
        return f"The turns that have been played do not allow this: {problem[len('draft, ') :]}"
    if (found := _PLACED.fullmatch(problem)) is None:
        return problem
    number = found["number"] and str(int(found["number"]) - 1)
    field = ".".join(filter(None, (found["table"], found["list"], number, found["key"])))
    return f"{option('field', field)}: {capital(found['text'])}"
