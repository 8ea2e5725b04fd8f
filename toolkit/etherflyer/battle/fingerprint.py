"""Telling whether a battle has been edited since its balance was measured.

Stored files hold fingerprints, so the text that is hashed is part of the file format. It is spelt
out here, and owes nothing to the names of our classes. A new key that affects play must add to it
only when that key is used.
"""

import re
from zlib import crc32

from etherflyer.battle.model import Balance, Battle

_VESSEL = "Vessel(class_number={}, hull={}, guns={}, max_speed={}, turn={}, civilian={})"
# House rules that are in the text in another way, and the one that no playtest can see.
_NOT_LISTED = ("base_mm", "classes", "round_down", "notes")


def fingerprint(battle: Battle) -> str:
    """Changes with anything that affects play, but not with names, prose or turns played."""
    ships, sides, aims, table = battle.ships, battle.side_numbers, battle.scoring, battle.table
    numbers = {ship.id: number for number, ship in enumerate(ships)}
    vessels = ", ".join(_VESSEL.format(*vessel) for vessel in battle.vessels)
    rest: tuple[object, ...] = (
        [(sides[ship.side], ship.base_cm(battle.rules), ship.damage) for ship in ships],
        [(ship.at, ship.heading, ship.speed, ship.arrives) for ship in ships],
        [(sides.get(aim.side or ""), list(map(numbers.get, aim.ships or ()))) for aim in aims],
        [(a.kind, None, None, a.share, a.points, a.edge, a.at, a.radius, a.wins_at) for a in aims],
        [side.handicap for side in battle.sides],
        (battle.turn_limit, table and (table.width, table.depth), battle.rules.round_down),
    )
    if any(aim.per_hit or aim.per_box for aim in aims):
        rest += ([(aim.per_hit, aim.per_box) for aim in aims],)
    changes = battle.rules.changes
    if figures := [(key, changes[key]) for key in sorted(changes) if key not in _NOT_LISTED]:
        rest += (figures,)
    if battle.terrain or any(ship.fort for ship in ships):
        pieces = [(piece.kind, piece.at, piece.radius) for piece in battle.terrain]
        rest += (sorted(pieces), [ship.fort for ship in ships])
    text = f"(({vessels}{',' * (len(ships) == 1)}), {repr(rest)[1:]}"
    # 12 and 12.0 are the same in a file.
    return f"{crc32(re.sub(r'[.]0(?![0-9])', '', text).encode()):08x}"


def current_balance(battle: Battle) -> Balance | None:
    """Its balance, unless it has been edited since that was measured."""
    balance = battle.balance
    return balance if balance and balance.of in (None, fingerprint(battle)) else None
