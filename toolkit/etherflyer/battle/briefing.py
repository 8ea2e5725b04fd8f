"""The briefing for any battle: plain-text sections for the pack, and the same as Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from etherflyer.battle import wording as words
from etherflyer.battle.balance_wording import balance_table, fairness_line, stronger_play
from etherflyer.battle.deployment import deployed
from etherflyer.battle.fingerprint import current_balance
from etherflyer.battle.model import Battle, Side
from etherflyer.battle.objective_wording import Objectives, last_tasks, scored_alike
from etherflyer.battle.ownership import model_note
from etherflyer.battle.present import Present, as_they_stand
from etherflyer.battle.rule_wording import acceleration_words, change_of, changed_keys, rule_notes
from etherflyer.battle.score import draw_margin, standing
from etherflyer.battle.state import GameState
from etherflyer.rules.house_rules import CLASS_TABLE
from etherflyer.rules.points import points
from etherflyer.words.figures import capital, duration, figure, line, listed, percent
from etherflyer.words.templates import Templates, markdown_text, paragraphs

Row = tuple[str, ...]
NOT_PLAYTESTED = "Not playtested:"


@dataclass(frozen=True)
class Section:
    """A heading, then paragraphs, a bulleted list and a table, in that order. All is plain text."""

    key: str  # the name of its template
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
    fairness: str = ""  # one line, in place of the statistics


def briefing(
    battle: Battle,
    templates: Templates | None = None,
    state: GameState | None = None,
    secrets: bool = False,
) -> Briefing:
    """The briefing, in the built-in wording or a player's own. With no state, the game opens.

    Only with `secrets` does it say where and when late vessels arrive.
    """
    return _Writer(deployed(battle), templates or Templates(), state, secrets).briefing()


def as_markdown(
    battle: Battle,
    templates: Templates,
    map_file: str | None,
    state: GameState | None = None,
    secrets: bool = False,
) -> str:
    """The briefing as Markdown, showing the picture `map_file` with the set-up."""
    values = {**asdict(briefing(battle, templates, state, secrets)), "map_file": map_file}
    text = templates.fill("briefing.md", values, markdown_text)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


class _Writer:
    def __init__(
        self, battle: Battle, templates: Templates, state: GameState | None, secrets: bool
    ) -> None:
        self.battle, self.templates, self.state, self.secrets = battle, templates, state, secrets
        self.facts = _facts(battle) | _game_facts(battle, state) | {"secrets": secrets}
        self.objectives = Objectives(battle, templates)

    def briefing(self) -> Briefing:
        sides = self.battle.sides
        sections = [self.section("situation")] + ([self.section("standing")] if self.state else [])
        for side in sides:
            enemies = [self.enemies(side)] if len(sides) > 1 else []
            sections += [self.orders(side), *enemies, self.forces(side)]
        sections += [self.set_up(), *self.pieces(), *expansions(self.battle, self.templates)]
        sections += [self.victory(), self.section("length"), self.balance()]
        summary = " ".join(paragraphs(self.templates.fill("summary", self.facts)))
        return Briefing(
            str(self.facts["title"]), summary, tuple(sections), str(self.facts["fairness"])
        )

    def section(
        self,
        key: str,
        side: Side | None = None,
        *,
        bullets: tuple[str, ...] = (),
        table: tuple[Row, ...] = ((),),
    ) -> Section:
        """A template's first paragraph is its heading."""
        values = {**self.facts, **(_side_facts(self.battle, side) if side else {})}
        heading, *text = paragraphs(self.templates.fill(key, values)) or ("",)
        columns, *rows = _without_empty_columns(table)
        name = side.name if side else None
        return Section(key, heading, tuple(text), bullets, columns, tuple(rows), name)

    def orders(self, side: Side) -> Section:
        ways = self.objectives.of(side.name)
        return self.section("orders", side, bullets=tuple(ways))

    def enemies(self, side: Side) -> Section:
        ways = self.objectives.against(side.name)
        return self.section("enemies", side, bullets=tuple(ways))

    def victory(self) -> Section:
        told = self.section("victory", bullets=tuple(self.objectives.outright_wins()))
        if not hull_is_scored(self.battle):
            return told
        # A template of its own, so that the rule is told whoever has reworded the section.
        rounded = self.battle.scores_whole and len(self.battle.sides) > 2
        credit = paragraphs(self.templates.fill("credit", {"rounded": rounded}))
        return replace(told, paragraphs=told.paragraphs + credit)

    def forces(self, side: Side) -> Section:
        rules = self.battle.rules
        heads = ("Id", "Vessel", "Class", "Hull", "Guns", "Max speed", "Turn", "Points")
        table: list[Row] = [(*heads, "Player", "Model")]
        for ship in self.battle.fleet(side.name):
            vessel = ship.vessel(rules)
            values = (vessel.hull, vessel.guns, vessel.max_speed, vessel.turn)
            names = map(line, (ship.id, ship.name, words.ship_type(ship)))
            figures = map(figure, (*values, points(vessel, 0, rules)))
            table.append((*names, *figures, line(ship.player or ""), model_note(ship)))
        return self.section("forces", side, table=tuple(table))

    def set_up(self) -> Section:
        if self.state and self.battle.on_table:  # only its opening places are known
            return _Writer(self.battle, self.templates, None, self.secrets).set_up()
        ships = as_they_stand(self.battle, self.state)
        table = places(self.battle, [each for each in ships if self.secrets or not each.to_come])
        return self.section("set-up", table=table)

    def pieces(self) -> Iterator[Section]:
        rows = [
            (capital(name), *_centre(piece.at, self.battle), f"{figure(piece.radius)} cm")
            for name, piece in self.battle.pieces.items()
        ]
        if rows:
            yield self.section("pieces", table=(("Piece", *_heads(self.battle), "Radius"), *rows))

    def balance(self) -> Section:
        if (balance := current_balance(self.battle)) is None:
            return self.section("balance")
        shortfalls = tuple(capital(line(text)) for text in balance.shortfalls)
        told = self.section("balance", bullets=shortfalls, table=balance_table(balance))
        pace = paragraphs(self.templates.fill("pace", self.facts))
        return replace(told, paragraphs=told.paragraphs[:1] + pace + told.paragraphs[1:])


def expansions(battle: Battle, templates: Templates) -> Iterator[Section]:
    """Whatever the game has that the article has not: its house rules, and those of its terrain."""
    changes = [text for key in changed_keys(battle.rules) for text in change_of(key, battle.rules)]
    notes = [f"{NOT_PLAYTESTED} {note}" for note in rule_notes(battle.rules)]
    kinds = {
        "rocks": bool(battle.rocks),
        "clouds": len(battle.rocks) < len(battle.terrain),
        "forts": any(ship.fort for ship in battle.ships),
    }
    for key, values, bullets in (
        ("house-rules", {"changes": bool(changes), "notes": bool(notes)}, (*changes, *notes)),
        ("terrain", kinds, ()),
    ):
        if any(values.values()):
            heading, *text = paragraphs(templates.fill(key, values)) or ("",)
            yield Section(key, heading, *((tuple(text), bullets) if bullets else ((), tuple(text))))


def _heads(battle: Battle) -> Row:
    if battle.table:
        return "From west or east", "From north or south"
    return "West or east", "North or south"


def _centre(at: tuple[float, float], battle: Battle) -> Iterator[str]:
    """That of a piece may lie off the table."""
    for text in words.from_edges(at, battle.table):
        yield text[1:].replace("from", "beyond") if text.startswith("-") else text


def places(battle: Battle, ships: Sequence[Present]) -> tuple[Row, ...]:
    """A table of how to set vessels down, with its heads."""
    heads = _heads(battle)
    table: list[Row] = [
        ("Vessel", "Class", *heads, "The bow points", "Speed", "Damage", "Arrives", "Note")
    ]
    for each in ships:
        ship, place = each.ship, ("—",) * 4
        if ship.at is not None:
            bow = words.facing(ship.at, ship.heading, battle.table)
            place = (*words.from_edges(ship.at, battle.table), bow, str(ship.speed))
        arrives = f"turn {ship.arrives}" * each.to_come
        note = f"{each.owed} straight first" if each.owed else each.fate
        rating = words.rating(ship)
        table.append((words.ship_name(ship), rating, *place, str(ship.damage or ""), arrives, note))
    return _without_empty_columns(table)


def _without_empty_columns(table: Sequence[Row]) -> tuple[Row, ...]:
    kept = [n for n in range(len(table[0])) if any(row[n] for row in table[1:])]
    return tuple(tuple(row[n] for n in kept) for row in table)


def hull_is_scored(battle: Battle) -> bool:
    """Whether it can matter who is credited with a hit."""
    return len(battle.sides) > 1 and any(aim.kind == "damage" for aim in battle.scoring)


def _facts(battle: Battle) -> dict[str, object]:
    """What every section's template may use."""
    balance, table = current_balance(battle), battle.table
    turns = balance.mean_turns if balance else battle.turn_limit
    return {
        "title": line(battle.title or "An action in the ether"),
        "kind": line(battle.kind or "").replace("-", " "),
        "situation": battle.situation or "",
        "command": line(battle.command or ""),
        "sides": listed([words.side_name(side.name) for side in battle.sides]),
        "side_count": len(battle.sides),
        "vessel_count": len(battle.ships),
        "table": table and f"{figure(table.width)} × {figure(table.depth)} cm",
        "bases": words.base_sizes(ship.base_cm(battle.rules) * 10 for ship in battle.ships) + " mm",
        "own_class_table": battle.rules.classes != CLASS_TABLE,
        "rounds_remainder": battle.rules.rounds_remainder,
        "acceleration": acceleration_words(battle.rules) * ("acceleration" in battle.rules.changes),
        "turn_limit": battle.turn_limit,
        "playing_time": turns and duration(words.minutes_to_play(len(battle.ships), turns)),
        "draw_margin": figure(draw_margin(battle)),
        "outright_wins": any(objective.wins_at for objective in battle.scoring),
        "scored": sorted({objective.kind for objective in battle.scoring}),
        "alike": scored_alike(battle),
        "last_tasks": last_tasks(battle),
        "fairness": fairness_line(battle),
        "edited": bool(battle.balance and not balance),
        "balance": balance
        and {
            "games": f"{balance.games:,}",
            "draws": percent(balance.draw),
            "mean_turns": f"{balance.mean_turns:.1f}",
            "first_shot": f"{balance.first_shot:.1f}",
            "stronger_play": " ".join(stronger_play(balance)),
            "fell_short": bool(balance.shortfalls),
        },
    }


def _game_facts(battle: Battle, state: GameState | None) -> dict[str, object]:
    """The same, of the turns played."""
    now, damaged = state and standing(battle, state), any(ship.damage for ship in battle.ships)
    winners = now.leaders if now and now.ending else ()
    ships = as_they_stand(battle, state)
    late = [words.ship_name(each.ship) for each in ships if each.to_come]
    return {
        "played": state.turn if state else 0,
        "scores": _points_for(now.score if now else {}),
        "winners": listed([words.side_name(name) for name in winners]),
        "drawn": len(winners) > 1,
        "late_arrivals": listed(late),
        "marks": [
            {"place": " and ".join(words.from_edges(at, battle.table)), "radius": figure(radius)}
            for at, radius in battle.marks
        ],
        "starting_damage": damaged and not state,
        "damage_before_play": damaged and bool(state),
    }


def _points_for(scores: dict[str, float]) -> str:
    return listed([f"{figure(vp)} VP for {words.side_name(name)}" for name, vp in scores.items()])


def _side_facts(battle: Battle, side: Side) -> dict[str, object]:
    fleet = battle.fleet(side.name)
    handicaps = {one.name: one.handicap for one in battle.sides if one != side and one.handicap}
    return {
        "side": words.side_name(side.name),
        "role": line(side.role or ""),
        "orders": side.orders or "",
        "handicap": figure(side.handicap) if side.handicap else "",
        "enemy_handicaps": _points_for(handicaps),
        "fleet_size": len(fleet),
        "fleet_points": figure(battle.fleet_points(side.name)),
        "fleet_damaged": any(ship.damage for ship in fleet),
    }
