"""The printed aids' own engravings, as SVG for a screen."""

import re
from functools import cache, lru_cache

from etherflyer.battle.model import Battle, Ship, Table
from etherflyer.printing.art.deck_plans import deck_plan
from etherflyer.printing.art.ornament import emblem, plaque
from etherflyer.printing.art.rule_diagrams import arcs_of_fire, turning_about
from etherflyer.printing.art.silhouettes import HEIGHT, LENGTH, silhouette, sky
from etherflyer.printing.art.terrain import terrain_art
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box
from etherflyer.printing.canvas.style import WHITE, Press
from etherflyer.printing.canvas.svg import svg_bytes
from etherflyer.printing.options import CARD_SIZES, PrintOptions
from etherflyer.printing.pictures.table_view import TableView, bounds
from etherflyer.rules import limits
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.measure import EDGES
from etherflyer.service.scene import scene_of
from etherflyer.service.viewing import as_it_stands

_PRESS = Press()
_PAPER = b'fill="#fff"/>'
# A small map, in mm. Its vessels are shown larger than life, or they would be specks.
_MAP, _MARKER = (90, 60), 4
_PIECES = 9, 24  # the radii in mm at which terrain is engraved, for a small picture and a large
_MARGIN = 9  # cm of table round them
_STARS = ((0.06, 0.5), (0.3, 0.14), (0.16, 0.86), (0.7, 0.1), (0.86, 0.5), (0.5, 0.93))


def _cut_out(drawing: Drawing) -> bytes:
    """With no paper behind it."""
    return svg_bytes(drawing, "").replace(_PAPER, b'fill="none"/>', 1)


def _coarse(svg: bytes) -> bytes:
    """With outlines to a tenth of a unit, which is a third shorter to send."""

    def rounded(outline: re.Match[bytes]) -> bytes:
        return re.sub(rb"\d+\.\d+", lambda n: b"%g" % round(float(n[0]), 1), outline[0])

    return re.sub(rb' d="[^"]*"', rounded, svg)


def _centred(part: Drawing, width: float, height: float) -> bytes:
    drawing = Drawing(_PRESS, width, height)
    drawing.place(part, width / 2, height / 2)
    return _cut_out(drawing)


@lru_cache(maxsize=128)
def plan(class_number: int, civilian: bool, side: int, fort: bool) -> bytes:
    ink = _PRESS.side_ink(side)
    return _centred(deck_plan(_PRESS, class_number, civilian, ink, fort), 112, 112)


@lru_cache(maxsize=128)
def terrain(kind: str, number: int, large: bool) -> bytes:
    """The disc fills the picture, but for the half of its outline that lies outside it."""
    radius = _PIECES[large]
    return _centred(terrain_art(_PRESS, kind, radius, number), 2 * radius, 2 * radius)


@cache
def profile(class_number: int, civilian: bool) -> bytes:
    return _coarse(_centred(silhouette(_PRESS, class_number, civilian), LENGTH, HEIGHT))


@lru_cache(maxsize=128)
def badge(side: int) -> bytes:
    return _centred(emblem(_PRESS, side), 2.2, 2.2)


@cache
def frame() -> bytes:
    """A card's border, to be stretched round a panel."""
    drawing = Drawing(_PRESS, 12, 12)
    plaque(drawing, Box(0.3, 0.3, 11.4, 11.4), _PRESS.inks.accent, 1.8)
    return _cut_out(drawing)


@cache
def frontispiece() -> bytes:
    drawing = Drawing(_PRESS, 130, 65)
    drawing.place(sky(_PRESS, 100, 50, _STARS), scale=1.3)
    drawing.place(silhouette(_PRESS, 4, False), 17, 12, 0.3)
    drawing.place(silhouette(_PRESS, 1, False), 66, 34, 1.02)
    return svg_bytes(drawing, "")


@cache
def turning() -> bytes:
    return _cut_out(turning_about(_PRESS, 88))


@lru_cache(maxsize=16)
def arcs(degrees: float, fraction: float) -> bytes:
    return _cut_out(arcs_of_fire(_PRESS, 88, HouseRules(arc=degrees, end_on_fraction=fraction)))


def card(ship: Ship, rules: HouseRules) -> bytes:
    from etherflyer.printing.aids.cards import cards
    from etherflyer.printing.job import prepare

    drawing = Drawing(_PRESS, *CARD_SIZES[PrintOptions.card_size])
    (row,) = cards(prepare(Battle((ship,), rules=rules), PrintOptions(), "cards"))[0].blocks
    drawing.items = row.items[:1]  # without the line to cut along
    return svg_bytes(drawing, ship.name)


def small_map(battle: Battle) -> bytes:
    """The middle of the action: a few shapes, so that a shelf of them loads at once."""
    scene, inks = scene_of(*as_it_stands(battle)), _PRESS.inks
    table = scene["table"] and Table(**scene["table"])
    shown = [each["at"] for each in (*scene["ships"], *scene["places"])] or [(0, 0)]
    middle = bounds(shown, 0).centre
    exits = {
        EDGES.index(edge): {
            "north": (middle[0], table.depth),
            "east": (table.width, middle[1]),
            "south": (middle[0], 0),
            "west": (0, middle[1]),
        }[edge]
        for edge in sorted({one["edge"] for one in scene["exits"] if table})
    }
    chart = TableView(_PRESS, bounds([*shown, *exits.values()], _MARGIN), *_MAP)
    chart.ground(table)
    chart.terrain(battle.pieces)
    chart.places_to_hold(battle, 0.4)
    for edge, at in exits.items():
        tips = (paths.towards(chart.paper(at), 90 * edge + 90, 9 * n) for n in range(-2, 3))
        chart.fill(paths.joined(paths.arrowhead(tip, 90 * edge, 3) for tip in tips), inks.accent)
    for ship in scene["ships"][: limits.PLAYTEST_SHIPS]:
        at, heading, ink = chart.paper(ship["at"]), ship["heading"], _PRESS.side_ink(ship["side"])
        size, dark = max(_MARKER, ship["across"] * chart.scale), ship["side"] % 2 == 0
        chart.shape(paths.hexagon(at, size, heading), ink if dark else WHITE, 0.35, ink)
        bow = paths.towards(at, heading, size * 0.42)
        chart.fill(paths.arrowhead(bow, heading, size * 0.7), WHITE if dark else ink)
    return _coarse(svg_bytes(chart, ""))
