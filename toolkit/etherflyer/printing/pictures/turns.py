"""What the referee saw in one turn."""

import math
from collections import defaultdict
from collections.abc import Sequence

from etherflyer.battle.rule_wording import end_arc
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, Point, circle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, WHITE, Press, Type
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.pictures.rock_marks import (
    Blocked,
    blocked_shots,
    collisions,
    draw_blocked,
    draw_collision,
    tag_mark,
)
from etherflyer.printing.pictures.table_view import DOTTED, TableView, bounds, framed
from etherflyer.referee.records import Finding, Move, Ruling, Shot
from etherflyer.rules.house_rules import HouseRules
from etherflyer.words.figures import count, count_dice, figure

# With more shots than this, their arcs and ranges would hide one another.
_SHOTS_IN_FULL = 2
_ACTIONS_LISTED = 24
_BEHIND = 30  # cm


class TurnRecords:
    """A ruling's records, sorted by turn once."""

    def __init__(self, ruling: Ruling) -> None:
        self.ruling, self.battle = ruling, ruling.battle
        self.ships = {ship.id: ship for ship in self.battle.ships}
        self.moves: dict[int, list[Move]] = defaultdict(list)
        self.shots: dict[int, list[Shot]] = defaultdict(list)
        for move in ruling.moves:
            self.moves[move.turn].append(move)
        for shot in ruling.shots:
            self.shots[shot.turn].append(shot)

    def side(self, ship: str) -> int:
        return self.battle.side_numbers[self.ships[ship].side]

    def base(self, ship: str) -> float:
        return self.ships[ship].base_cm(self.battle.rules)

    def arc(self, ship: str) -> float:
        return end_arc(self.battle.rules, self.ships[ship].fort)

    def draw_rock_marks(self, chart: TableView, turn: int, size: float) -> list[tuple[Point, str]]:
        """The shots that rocks blocked, and the vessels that they stopped. Returns their labels."""
        labels = []
        for shot in self.blocked(turn):
            colour = chart.press.side_ink(self.side(shot.target))
            chart.ghost(*shot.pose, self.base(shot.target), colour)
            draw_blocked(chart, shot, size)
            labels.append((shot.stop, f"blocked by {shot.rock}"))
        for ship, rock, at in collisions(self.ruling, self.moves[turn]):
            draw_collision(chart, at, size)
            labels.append((at, f"{ship} meets {rock}"))
        return labels

    def blocked(self, turn: int) -> list[Blocked]:
        faults = [fault for fault in self.ruling.violations if fault.turn == turn]
        return blocked_shots(self.ruling, self.moves[turn], faults)

    def places(self, turn: int) -> list[Point]:
        flown = [at for move in self.moves[turn] for at in (*move.path, *move.unflown)]
        states = self.ruling.states[turn].ships
        return flown + [now.at for now in states if now.status in ("active", "hulk")] or [(0, 0)]

    def draw_moves(self, chart: TableView, turn: int, weight: float) -> None:
        for move in self.moves[turn]:
            colour = chart.press.side_ink(self.side(move.ship))
            if move.phase == 1 and self.base(move.ship) * chart.scale > 3:
                chart.ghost(*move.start, self.base(move.ship), colour)
            dash = () if move.phase == 1 else (weight * 3, weight * 1.4)
            chart.stroke(chart.trace(move.path), weight, colour, dash)
            chart.take_path(move.path)
            if move.phase == 1:
                chart.shape(
                    circle(*chart.paper(move.end.at), weight * 1.3), WHITE, weight / 2, colour
                )
            if move.unflown:
                chart.stroke(chart.trace(move.unflown), weight * 0.6, colour, DOTTED)

    def draw_vessels(self, chart: TableView, turn: int) -> Sequence[tuple[str, Point, str]]:
        """Each vessel that took part, where it ended. Returns their ids, places and statuses."""
        moved, drawn = {move.ship for move in self.moves[turn]}, []
        states = self.ruling.states[turn].ships
        for ship, vessel, now in zip(self.battle.ships, self.battle.vessels, states, strict=True):
            if now.status in ("active", "hulk") or ship.id in moved:
                chart.base(
                    now.at, now.heading, self.base(ship.id), self.side(ship.id), vessel, ship.fort
                )
                if now.status in ("hulk", "captured"):
                    strike_out(chart, now.at, self.base(ship.id), ringed=now.status == "captured")
                drawn.append((ship.id, now.at, now.status))
        return drawn

    def draw_shots(self, chart: TableView, turn: int, size: float) -> None:
        for shot in self.shots[turn]:
            start, end = chart.paper(shot.ship_pose.at), chart.paper(shot.target_pose.at)
            bearing = paths.bearing_of(start, end)
            tip = paths.towards(end, bearing + 180, self.base(shot.target) * chart.scale / 2)
            colour = chart.press.side_ink(self.side(shot.ship))
            chart.line(start, tip, HAIR * 1.4 * size, colour)
            chart.fill(circle(*start, 0.35 * size), colour)
            if len(self.shots[turn]) <= _SHOTS_IN_FULL:
                chart.take_path((shot.ship_pose.at, shot.target_pose.at))
            if shot.hits:
                chart.shape(
                    paths.star(*tip, 1.1 * size, 0.45 * size, 8), chart.inks.buff, HAIR * size
                )
            else:
                chart.fill(paths.arrowhead(tip, bearing, 1.2 * size), colour)


def strike_out(chart: TableView, at: Point, base_cm: float, ringed: bool) -> None:
    centre, reach = chart.paper(at), base_cm * chart.scale * 0.6 + 0.4
    if ringed:
        chart.stroke(circle(*centre, reach), MEDIUM)
        return
    strokes = (
        paths.polyline(paths.towards(centre, b, reach), paths.towards(centre, b, -reach))
        for b in (45, 135)
    )
    cross = paths.joined(strokes)
    chart.stroke(cross, MEDIUM * 2, WHITE)
    chart.stroke(cross, MEDIUM)


def turn_view(
    press: Press, ruling: Ruling, turn: int, faults: Sequence[Finding], width: float
) -> TableView:
    records = TurnRecords(ruling)
    shots, battle, reach = records.shots[turn], ruling.battle, ruling.battle.rules.range
    in_full = shots if len(shots) <= _SHOTS_IN_FULL else []
    starts = {move.ship: move.start for move in records.moves[turn]}
    ranges = [(shot.ship, *shot.ship_pose) for shot in in_full] + [
        (fault.ship, fault.at, starts[fault.ship].heading)
        for fault in faults
        if fault.code == "out-of-range" and fault.at and fault.ship in starts
    ]
    places = records.places(turn) + [fault.at for fault in faults if fault.at]
    # Show where the range runs out behind each target, unless that is far off.
    for shot in in_full:
        start, target = shot.ship_pose.at, shot.target_pose.at
        apart = max(1, math.dist(start, target))
        places.append(paths.between(start, target, min(reach, apart + _BEHIND) / apart))
    # And the whole of a rock that stopped a vessel, unless it would dwarf the rest.
    for _, name, _ in collisions(ruling, records.moves[turn]):
        if (rock := battle.rocks[name]).radius < _BEHIND / 2:
            places += [(rock.at[0] + cm, rock.at[1] + cm) for cm in (rock.radius, -rock.radius)]
    largest = max(map(records.base, records.ships))
    chart = framed(press, bounds(places, largest + 1.5), width, width * 0.85)
    chart.ground(battle.table)
    chart.terrain(battle.pieces)
    chart.places_to_hold(battle, MEDIUM)
    for ship, at, heading in ranges:
        chart.reach_of_guns(
            at, heading, records.base(ship), reach, press.side_ink(records.side(ship))
        )
    for shot in shots:
        base = records.base(shot.ship)
        chart.arcs(*shot.ship_pose, base, records.arc(shot.ship), reach if in_full else base * 1.5)
        for ship, pose in ((shot.ship, shot.ship_pose), (shot.target, shot.target_pose)):
            chart.ghost(*pose, records.base(ship), press.side_ink(records.side(ship)))
    if len(starts) == 1 and not shots:
        last = records.moves[turn][-1]
        chart.arcs(
            *last.end, records.base(last.ship), records.arc(last.ship), records.base(last.ship) / 2
        )
    for fault in faults:
        # A base has the same outline after any change, so the heading it started on will do.
        if fault.at and fault.ship in starts:
            size, heading = records.base(fault.ship) * chart.scale, starts[fault.ship].heading
            chart.shape(paths.hexagon(chart.paper(fault.at), size, heading), press.inks.rose, FINE)
    records.draw_moves(chart, turn, 0.55)
    vessels = records.draw_vessels(chart, turn)
    records.draw_shots(chart, turn, 1.6)
    marks = records.draw_rock_marks(chart, turn, 1.6)
    chart.finish()
    _circle_faults(chart, records, faults, {ship: at for ship, at, _ in vessels})
    for ship, at, status in vessels:
        words = ship if status == "active" else f"{ship}, {status}"
        style = Type("bold", 8.5, press.side_ink(records.side(ship)))
        chart.tag(at, records.base(ship) / 2, words, style, records.side(ship))
    for shot in in_full:
        middle = paths.between(shot.ship_pose.at, shot.target_pose.at, 0.45)
        chart.tag(middle, 0, f"{shot.range:.1f} cm", Type("italic", 8))
    for at, words in marks:
        tag_mark(chart, at, words)
    chart.name_terrain(battle.pieces)
    return chart


def action_list(press: Press, ruling: Ruling, turn: int, width: float) -> Drawing:
    """A turn's shots and boardings, in two columns."""
    lines = []
    for shot in (shot for shot in ruling.shots if shot.turn == turn):
        dice = f"through {shot.cloud}, " * bool(shot.cloud) + count_dice(shot.dice)
        hits = "not rolled" if shot.hits is None else count(shot.hits, "hit")
        lines.append(
            f"{shot.ship} fires at {shot.target}: {shot.range:.1f} cm, {shot.arc}, {dice}, {hits}."
        )
    for attempt in (attempt for attempt in ruling.boardings if attempt.turn == turn):
        result = {True: "a prize", False: "beaten off", None: "not rolled"}[attempt.captured]
        lines.append(f"{attempt.ship} boards {attempt.target}: {result}.")
    if len(lines) > _ACTIONS_LISTED:
        lines[_ACTIONS_LISTED - 1 :] = [f"There are {len(lines) - _ACTIONS_LISTED + 1} more."]
    depth = math.ceil(len(lines) / 2)
    drawing = Drawing(press, width, 4.2 * depth)
    for number, line in enumerate(lines):
        box = Box(width / 2 * (number // depth), 4.2 * (number % depth), width / 2 - 3, 4.2)
        fit(drawing, box, line, Type("text", 9), "left")
    return drawing


def _circle_faults(
    chart: TableView, records: TurnRecords, faults: Sequence[Finding], ends: dict[str, Point]
) -> None:
    numbers: dict[tuple[Point, float], list[str]] = defaultdict(list)
    for number, fault in enumerate(faults, 1):
        if fault.ship and (at := fault.at or ends.get(fault.ship)):
            radius = max(records.base(fault.ship) * 0.72, 3 / chart.scale)
            numbers[at, radius].append(str(number))
            if fault.code in ("out-of-range", "boarding-distance") and fault.other in ends:
                chart.stroke(
                    chart.trace([at, ends[fault.other]]), MEDIUM, chart.inks.accent, DOTTED
                )
    for (at, radius), faults_here in numbers.items():
        ring = circle(*chart.paper(at), radius * chart.scale)
        chart.take(Box(*chart.paper(at), 0, 0).inset(-radius * chart.scale))
        chart.stroke(ring, 1.5, WHITE)
        chart.stroke(ring, 0.8, chart.inks.accent)
        words = f"Fault{'s' * (len(faults_here) > 1)} {', '.join(faults_here)}"
        chart.tag(at, radius, words, Type("bold", 10, chart.inks.accent))


def turn_key(press: Press, width: float, rules: HouseRules) -> Drawing:
    key, colour = Drawing(press, width, 5), press.side_ink(0)
    entries = (
        ("first phase", 0.55, colour, ()),
        ("second phase", 0.55, colour, (1.65, 0.8)),
        ("not flown", MEDIUM, colour, DOTTED),
        ("shot", FINE, colour, ()),
        (f"{figure(rules.range)} cm range", FINE, colour, (3, 0.8, 0.4, 0.8)),
        *[("edge of an arc", FINE, press.inks.brass, ())] * (end_arc(rules) > 0),
    )
    for number, (words, weight, ink, dash) in enumerate(entries):
        x = 2 + width * number / len(entries)
        key.line((x, 2.5), (x + 8, 2.5), weight, ink, dash)
        if words == "shot":
            key.fill(paths.arrowhead((x + 8.5, 2.5), 90, 1.9), ink)
        key.text(x + 9.5, 3.3, words, Type("italic", 8))
    return key
