"""Mistakes in the log of a game on a real table."""

from collections.abc import Collection, Iterator

from etherflyer.battle.model import Battle, LogEntry
from etherflyer.files.toml.problems import Problem
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted

# The keys that each kind of entry must have, and then those that it may.
KEYS = {
    "speed": (("ship", "speed"), ("tie",)),
    "wait": (("ship",), ()),
    "reveal": ((), ()),
    "fire": (("ship", "target", "arc", "hits"), ("cloud",)),
    "board": (("ship", "target"), ("captured",)),
    "leave": (("ship", "edge"), ()),
    "hold": (("mark", "ships"), ()),
    "end": ((), ()),
}
_ANY = dict.fromkeys(key for parts in KEYS.values() for keys in parts for key in keys)


def log_problems(battle: Battle, only: Collection[int] | None = None) -> Iterator[Problem]:
    """`only` has the places of the entries whose keys need looking at."""
    if battle.log and not battle.on_table:
        yield Problem(("log", 0), "a log is for a game on a real table. Add `on_table = true`.")
    if battle.on_table and (battle.turns or battle.unfinished):
        yield Problem(("on_table",), "a game on a real table has a log, and no [[turn]].")
    turn, revealed, ids = 1, False, {ship.id for ship in battle.ships}
    for place, entry in enumerate(battle.log):
        if only is None or place in only:
            for key, text in _key_problems(battle, entry, ids):
                yield Problem(("log", place, key), text)
        secret = entry.kind in ("speed", "wait", "reveal")
        if entry.turn != turn:
            yield Problem(
                ("log", place, "turn"), f"this is in turn {turn}, which has no `end` yet."
            )
            return
        if secret == revealed and not entry.struck:
            side = "before" if secret else "after"
            yield Problem(("log", place, "kind"), f"this must come {side} its turn's one `reveal`.")
            return
        if entry.kind in ("reveal", "end") and not entry.struck:
            turn, revealed = turn + (entry.kind == "end"), entry.kind == "reveal"


def _key_problems(battle: Battle, entry: LogEntry, ids: set[str]) -> Iterator[tuple[str, str]]:
    needed, allowed = KEYS[entry.kind]
    for key in _ANY:
        if key in needed and getattr(entry, key) is None:
            yield key, f"a `{entry.kind}` entry needs `{key}`."
        elif key not in (*needed, *allowed) and getattr(entry, key) is not None:
            yield key, f"a `{entry.kind}` entry has no use for `{key}`."
    named = [
        ("ship", entry.ship),
        ("target", entry.target),
        *(("ships", s) for s in entry.ships or ()),
    ]
    for key, ship in named:
        if ship is not None and ship not in ids:
            yield key, f"there is no vessel {quoted(ship)}."
    if entry.ships and len(set(entry.ships)) < len(entry.ships):
        yield "ships", "a vessel is listed twice."
    for key, most in (("hits", limits.HITS), ("speed", limits.SPEED)):
        if not 0 <= (getattr(entry, key) or 0) <= most:
            yield key, f"the {key} must be from 0 to {most:,}."
    if (entry.mark or 0) > len(battle.marks):
        yield "mark", f"there is no mark {entry.mark}: the objectives have {len(battle.marks)}."
