"""Changing a battle's set-up. A draft is the tables of its file that may be changed, as typed."""

from collections import deque
from dataclasses import replace
from typing import Any, get_args

from etherflyer.battle.deployment import deployed
from etherflyer.battle.fingerprint import fingerprint
from etherflyer.battle.model import STANDARD_OBJECTIVES, Battle, Edge
from etherflyer.battle.objective_wording import Objectives
from etherflyer.battle.rule_wording import rule_changes
from etherflyer.errors import InputError, remark
from etherflyer.files.battle.crosscheck import OWN_KEYS, UNUSED_KEYS
from etherflyer.files.battle.schema import ObjectiveEntry
from etherflyer.files.shelf import shelf
from etherflyer.referee.game import play_battle
from etherflyer.rules import limits
from etherflyer.service.drafts import Draft, read_draft
from etherflyer.service.folder import Folder, discreetly, version_of
from etherflyer.service.listing import title_of
from etherflyer.service.rewriting import rewritten, tables_of
from etherflyer.service.rules_form import typed_rules
from etherflyer.service.viewing import stored_meter
from etherflyer.words.figures import figure
from etherflyer.words.templates import Templates

DRAFTED = (
    "title",
    "turn_limit",
    "situation",
    "table",
    "rules",
    "terrain",
    "side",
    "ship",
    "objective",
)
# The texts that were lately opened, by version, so that a draft outlasts any change to its file.
_opened: deque[tuple[str, str]] = deque(maxlen=32)


def open_draft(folder: Folder, name: str) -> dict[str, Any]:
    """A battle's draft, the version that it is of, and what an objective may hold."""
    battle = discreetly(text := folder.text(name), name)
    _opened.append((version_of(text), text))
    keys = [key for key in ObjectiveEntry.model_fields if key != "kind"]
    return {
        "draft": draft_of(battle),
        "version": version_of(text),
        "title": title_of(battle, name),
        "meter": stored_meter(battle),
        "begun": battle.has_begun,
        "base_mm": battle.rules.base_mm,
        "standard": tables_of(Battle((), objectives=STANDARD_OBJECTIVES))["objective"],
        "edges": get_args(Edge),
        "radii": limits.TERRAIN_RADII_CM,
        "keys": {
            kind: [k for k in keys if k not in unused and OWN_KEYS.get(k, (kind,))[0] == kind]
            for kind, unused in UNUSED_KEYS.items()
        },
    }


def draft_of(battle: Battle) -> Draft:
    tables = tables_of(deployed(battle))
    drafted = {key: tables[key] for key in DRAFTED if key in tables}
    sides = [_side(tables, one.name) for one in battle.sides]
    own = {"side": sides, "rules": typed_rules(battle.rules)}
    return {"objective": [], "terrain": []} | drafted | own


def drafted(battle: Battle, draft: Draft) -> Battle:
    """The battle with a draft's changes. A problem names its field, as in `ship.0.at`."""
    if draft == draft_of(battle):
        return battle
    kept = {
        key: part for key, part in tables_of(battle).items() if key not in (*DRAFTED, "balance")
    }
    given = {key: draft[key] for key in (*DRAFTED, "balance") if draft.get(key) is not None}
    new = read_draft(kept | given)
    noted = {side.name for side in battle.side_notes}
    notes = (s for s in new.side_notes if s.name in noted or s.handicap or s.role or s.orders)
    order = [side.name for side in battle.side_notes] + list(new.side_numbers)
    new = replace(new, side_notes=tuple(sorted(notes, key=lambda side: order.index(side.name))))
    same = fingerprint(new) == fingerprint(placed := deployed(battle))
    balance = placed.balance if new.side_numbers.keys() == battle.side_numbers.keys() else None
    # A balance with no fingerprint would pass for the balance of whatever it stood beside.
    balance = new.balance or (balance if balance and (same or balance.of) else None)
    _keep_the_game(battle, new)
    return replace(new, balance=balance, command=battle.command if same else None)


def battle_in(folder: Folder, name: str, draft: Draft, seen: str) -> Battle:
    """The battle that was `seen`, with a draft's changes."""
    return drafted(discreetly(_text_seen(folder, name, seen), name), draft)


def summary(battle: Battle) -> dict[str, Any]:
    """What each fleet and vessel costs, and each side's ways to score in the briefing's words."""
    ways = Objectives(deployed(battle), Templates())
    return {
        "base_mm": battle.rules.base_mm,
        "changes": rule_changes(battle.rules),
        "fleets": {side.name: figure(battle.fleet_points(side.name)) for side in battle.sides},
        "points": {ship.id: figure(ship.cost(battle.rules)) for ship in battle.ships},
        "orders": {side.name: list(ways.of(side.name)) for side in battle.sides},
    }


def save_draft(folder: Folder, name: str, draft: Draft, seen: str) -> str:
    """Write a draft into its file, and return the name. A ready scenario is saved as a new file."""
    if name in shelf():
        return save_copy(folder, name, draft, seen)
    folder.edit(name, lambda text: _with_draft(text, name, draft), seen)
    if folder.path(name).with_name("pack.pdf").exists() and name.endswith("scenario.toml"):
        remark("The pack.pdf beside it is of the scenario as it was. Print a new one.")
    return name


def save_copy(folder: Folder, name: str, draft: Draft, seen: str) -> str:
    """Write the file that was `seen`, with a draft's changes, under a new name."""
    text = _with_draft(_text_seen(folder, name, seen), name, draft)
    return folder.add(title_of(discreetly(text, name), name), ".toml", text.encode())


def _text_seen(folder: Folder, name: str, seen: str) -> str:
    return dict(_opened.copy()).get(seen) or folder.text(name)


def _with_draft(text: str, name: str, draft: Draft) -> str:
    battle = discreetly(text, name)
    return rewritten(text, battle, drafted(battle, draft))


def _side(tables: Draft, name: str) -> Draft:
    return next((side for side in tables.get("side", ()) if side["name"] == name), {"name": name})


def _keep_the_game(battle: Battle, new: Battle) -> None:
    if battle.turns and (faults := play_battle(new).violations) and play_battle(battle).legal:
        raise InputError(
            f"This would make turn {faults[0].turn}, which has been played, illegal. "
            + faults[0].message
        )
