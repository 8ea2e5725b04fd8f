"""The briefing for any battle: plain-text sections for the pack, and the same as Markdown."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from etherflyer.battle import wording as words
from etherflyer.battle.deployment import deployed
from etherflyer.battle.fingerprint import current_balance
from etherflyer.battle.model import Balance, Battle, Objective, Ship, Side
from etherflyer.battle.score import counted, draw_margin
from etherflyer.rules.points import points
from etherflyer.rules.vessels import CLASS_TABLE
from etherflyer.words.figures import capital, duration, figure, line, listed, percent
from etherflyer.words.templates import Templates, markdown_text, paragraphs

Row = tuple[str, ...]


@dataclass(frozen=True)
class Section:
    """A heading, then paragraphs, a bulleted list and a table, in that order. All is plain text."""

    key: str  # situation, orders, forces, set-up, victory, length or balance
    heading: str
    paragraphs: tuple[str, ...] = ()
    bullets: tuple[str, ...] = ()
    columns: Row = ()
    rows: tuple[Row, ...] = ()
    side: str | None = None  # whose orders or forces these are


@dataclass(frozen=True)
class Briefing:
    title: str
    summary: str  # one line: the kind of game, its size and its length
    sections: tuple[Section, ...]


def briefing(battle: Battle, templates: Templates | None = None) -> Briefing:
    """The briefing, from the built-in templates or a player's own."""
    return _Writer(deployed(battle), templates or Templates()).briefing()


def as_markdown(battle: Battle, templates: Templates, map_file: str | None) -> str:
    """The briefing as Markdown, showing the picture `map_file` with the set-up."""
    values = {**asdict(briefing(battle, templates)), "map_file": map_file}
    text = templates.fill("briefing.md", values, markdown_text)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


class _Writer:
    def __init__(self, battle: Battle, templates: Templates) -> None:
        self.battle = battle
        self.templates = templates
        self.facts = _facts(battle)

    def briefing(self) -> Briefing:
        sides = self.battle.sides
        sections = [self.section("situation")]
        for side in sides:
            sections += [self.orders(side), self.forces(side)]
        sections += [self.set_up(), self.section("victory"), self.section("length"), self.balance()]
        summary = " ".join(paragraphs(self.templates.fill("summary", self.facts)))
        return Briefing(str(self.facts["title"]), summary, tuple(sections))

    def section(
        self,
        key: str,
        side: Side | None = None,
        *,
        bullets: tuple[str, ...] = (),
        table: tuple[Row, ...] = ((),),
    ) -> Section:
        """A template's first paragraph is its heading. Table columns left empty are dropped."""
        values = {**self.facts, **(_side_facts(self.battle, side) if side else {})}
        heading, *text = paragraphs(self.templates.fill(key, values)) or ("",)
        kept = [n for n in range(len(table[0])) if any(row[n] for row in table[1:])]
        columns, *rows = (tuple(row[n] for n in kept) for row in table)
        name = side.name if side else None
        return Section(key, heading, tuple(text), bullets, columns, tuple(rows), name)

    def orders(self, side: Side) -> Section:
        return self.section("orders", side, bullets=tuple(self.ways_to_score(side)))

    def ways_to_score(self, side: Side) -> Iterator[str]:
        told: set[tuple[str, str]] = set()
        for objective in self.battle.scoring:
            if objective.side not in (None, side.name):
                continue
            ships = [ship for ship in self.battle.ships if counted(objective, side.name, ship)]
            if ships or objective.kind == "hold":
                scored = {(objective.kind, ship.id) for ship in ships}
                values = _objective_facts(self.battle, objective, side, ships)
                values["extra"] = scored <= told
                told |= scored if values["scores"] else set()
                yield from paragraphs(self.templates.fill(f"objective-{objective.kind}", values))

    def forces(self, side: Side) -> Section:
        rules = self.battle.rules
        table: list[Row] = [
            ("Id", "Vessel", "Class", "Hull", "Guns", "Max speed", "Turn", "Points", "Player")
        ]
        for ship in self.battle.fleet(side.name):
            vessel = ship.vessel(rules)
            values = (vessel.hull, vessel.guns, vessel.max_speed, vessel.turn)
            names = map(line, (ship.id, ship.name, words.ship_type(ship)))
            figures = map(figure, (*values, points(vessel, 0, rules)))
            table.append((*names, *figures, line(ship.player or "")))
        return self.section("forces", side, table=tuple(table))

    def set_up(self) -> Section:
        table: list[Row] = [("Vessel", "Across", "Along", "Facing", "Speed", "Damage", "Arrives")]
        for ship in self.battle.ships:
            assert ship.at is not None
            table.append(
                (
                    words.ship_name(ship),
                    *words.from_edges(ship.at, self.battle.table),
                    words.facing(ship.heading),
                    str(ship.speed),
                    str(ship.damage or ""),
                    f"turn {ship.arrives}" if (ship.arrives or 0) > 1 else "",
                )
            )
        return self.section("set-up", table=tuple(table))

    def balance(self) -> Section:
        if (balance := current_balance(self.battle)) is None:
            return self.section("balance")
        shortfalls = tuple(capital(line(text)) for text in balance.shortfalls)
        return self.section("balance", bullets=shortfalls, table=balance_table(balance))


def balance_table(balance: Balance) -> tuple[Row, ...]:
    table: list[Row] = [("Side", "Aim", "Admirals", "95% interval", "Brawlers", "Skirmishers")]
    for side in balance.sides:
        interval = f"{percent(side.score_low)} to {percent(side.score_high)}"
        first, others = (side.target, side.score), (side.brawler, side.skirmisher)
        table.append((line(side.name), *map(percent, first), interval, *map(percent, others)))
    return tuple(table)


def _facts(battle: Battle) -> dict[str, object]:
    """What every section's template may use."""
    balance, table = current_balance(battle), battle.table
    turns = balance.mean_turns if balance else battle.turn_limit
    bases = sorted({ship.base_cm(battle.rules) * 10 for ship in battle.ships})
    return {
        "title": line(battle.title or "An action in the ether"),
        "kind": line(battle.kind or "").replace("-", " "),
        "situation": battle.situation or "",
        "command": line(battle.command or ""),
        "sides": listed([words.side_name(side.name) for side in battle.sides]),
        "side_count": len(battle.sides),
        "vessel_count": len(battle.ships),
        "table": table and f"{figure(table.width)} × {figure(table.depth)} cm",
        "bases": listed([figure(size) for size in bases]) + " mm",
        "own_class_table": battle.rules.classes != CLASS_TABLE,
        "rounds_remainder": battle.rules.rounds_remainder,
        "late_arrivals": any((ship.arrives or 0) > 1 for ship in battle.ships),
        "starting_damage": any(ship.damage for ship in battle.ships),
        "turn_limit": battle.turn_limit,
        "playing_time": turns and duration(words.minutes_to_play(len(battle.ships), turns)),
        "draw_margin": figure(draw_margin(battle)),
        "outright_wins": any(objective.wins_at for objective in battle.scoring),
        "scored": sorted({objective.kind for objective in battle.scoring}),
        "edited": bool(battle.balance and not balance),
        "balance": balance
        and {
            "games": f"{balance.games:,}",
            "draws": percent(balance.draw),
            "mean_turns": f"{balance.mean_turns:.1f}",
            "first_shot": f"{balance.first_shot:.1f}",
            "fell_short": bool(balance.shortfalls),
        },
    }


def _side_facts(battle: Battle, side: Side) -> dict[str, object]:
    fleet = battle.fleet(side.name)
    return {
        "side": words.side_name(side.name),
        "role": line(side.role or ""),
        "orders": side.orders or "",
        "handicap": figure(side.handicap) if side.handicap else "",
        "fleet_size": len(fleet),
        "fleet_points": figure(battle.fleet_points(side.name)),
        "fleet_damaged": any(ship.damage for ship in fleet),
    }


def _objective_facts(
    battle: Battle, objective: Objective, side: Side, ships: list[Ship]
) -> dict[str, object]:
    named = objective.ships is not None
    place = words.from_edges(objective.at, battle.table) if objective.at else ()
    return {
        "side": words.side_name(side.name),
        "named": listed([words.ship_name(ship) for ship in ships]) if named else "",
        "count": len(ships),
        "own": any(ship.side == side.name for ship in ships),
        "worth": words.worth(objective, battle, ships),
        "scores": bool(objective.share or objective.points),
        "edge": objective.edge,
        "errands": any(other.kind == "leave" for other in battle.scoring),
        "rivals": len(battle.sides) - 1,
        "place": " and ".join(place),
        "radius": figure(objective.radius or 0),
        "wins_at": objective.wins_at,
    }
