"""The printer's flowers: frames, rules, headings and the sides' emblems."""

import math

from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Box, Outline, Placement, Point, arc, circle, polygon
from etherflyer.printing.canvas.style import BLACK, FINE, HAIR, MEDIUM, WHITE, Press, Type, label
from etherflyer.printing.canvas.typeset import fit
from etherflyer.words.figures import capital

BORDER = 3.2
MASTHEAD_HEIGHT = 17


def notched(box: Box, radius: float) -> Outline:
    """A rectangle with a quarter circle bitten from each corner."""
    corners = ((box.right, box.y), (box.right, box.bottom), (box.x, box.bottom), (box.x, box.y))
    return paths.chained(
        *(arc(at, radius, 270 + 90 * n, 180 + 90 * n) for n, at in enumerate(corners))
    )


def plaque(drawing: Drawing, box: Box, colour: str, radius: float = 2, fill: str = WHITE) -> None:
    """A thick and a thin line round a panel."""
    drawing.shape(notched(box, radius), fill, FINE if drawing.press.ink_saving else 0.45, colour)
    drawing.stroke(notched(box.inset(0.75), radius - 0.05), HAIR * 1.2, colour)


@drawn_once(32)
def border(press: Press, width: float, height: float) -> Drawing:
    """A band of engine turning, as on a share certificate, with a rosette at each corner."""
    drawing, inks = Drawing(press, width, height), press.inks
    box = Box(0, 0, width, height)
    drawing.stroke(paths.rectangle(*box), 0.3 if press.ink_saving else 0.55, inks.accent)
    drawing.stroke(paths.rectangle(*box.inset(BORDER)), FINE, inks.accent)
    half = BORDER / 2
    across, down = _braid(press, width - 2 * BORDER), _braid(press, height - 2 * BORDER)
    for y in (half, height - half):
        drawing.place(across, BORDER, y)
    for x in (half, width - half):
        drawing.place(down, x, BORDER, angle=90)
        for y in (half, height - half):
            drawing.shape(paths.rectangle(x - 2.3, y - 2.3, 4.6, 4.6), inks.cream, 0.4, inks.accent)
            drawing.place(rosette(press), x, y, 1.9)
    return drawing


def _braid(press: Press, length: float) -> Drawing:
    link = Drawing(press)
    links = round(length / 5)
    pitch = length / links
    strands = (0, 0.5) if press.ink_saving else (0, 0.125, 0.5, 0.625)
    for shift in strands:
        waves = ((n * pitch / 16, math.sin(math.tau * (n / 16 + shift))) for n in range(17))
        link.stroke(
            paths.polyline(*((x, 1.02 * y) for x, y in waves)), HAIR * 1.2, press.inks.brass
        )
    braid = Drawing(press)
    for number in range(links):
        braid.place(link, number * pitch)
    return braid


@drawn_once(4)
def rosette(press: Press) -> Drawing:
    """An eight-petalled flower of radius 1."""
    drawing = Drawing(press)
    petals = (Placement(angle=45 * n).move(paths.ellipse(0, -0.64, 0.17, 0.36)) for n in range(8))
    drawing.fill(paths.joined(petals) + circle(0, 0, 0.17), press.inks.accent)
    return drawing


def _scroll(centre: Point, radius: float, start: float, sweep: float) -> list[Point]:
    """A spiral that winds in from a bearing."""
    return [paths.towards(centre, start + sweep * n / 12, radius * (1 - n / 15)) for n in range(13)]


@drawn_once(8)
def flourish(press: Press, hand: int) -> Drawing:
    """A pen flourish 26 mm long, running right from the origin (`hand` 1) or left (-1)."""
    drawing = Drawing(press)
    for up in (1, -1):
        great = [(15.0, -0.1), (11.5, -0.35), (8, -1.5), *_scroll((3.4, -1.9), 1.9, 40, -480)]
        small = [(9.0, -0.1), (11.5, -0.2), *_scroll((14.6, -1.35), 1.1, 170, -430)]
        for points, weight in ((great, 0.5), (small, 0.32)):
            turned = [(hand * x, up * y) for x, y in points]
            drawing.fill(
                paths.swelled(turned, weight) + circle(*turned[-1], weight * 0.7), press.inks.brass
            )
    stem = paths.swelled([(hand * 5.0, 0), (hand * 16.0, 0), (hand * 26.0, 0)], 0.4)
    drawing.fill(
        stem + paths.star(hand * 19.5, 0, 0.9, 0.6, 2) + circle(hand * 0.6, 0, 0.4),
        press.inks.brass,
    )
    return drawing


def swelled_rule(drawing: Drawing, x: float, y: float, length: float) -> None:
    """A rule that tapers both ways from a lozenge, centred on `x`."""
    for hand in (1, -1):
        near, thick, far = (x + hand * along for along in (2.2, 2.2 + length / 14, length / 2))
        taper = polygon((near, y), (thick, y - 0.25), (far, y), (thick, y + 0.25))
        drawing.shape(taper, drawing.inks.brass, 0.05, drawing.inks.brass)
    drawing.fill(
        polygon((x - 1.5, y), (x, y - 0.9), (x + 1.5, y), (x, y + 0.9)), drawing.inks.accent
    )


def masthead(press: Press, width: float, title: str, line: str, side: int | None = None) -> Drawing:
    """A sheet's title between flourishes, over a line of italic."""
    drawing = Drawing(press, width, MASTHEAD_HEIGHT)
    colour = press.inks.accent if side is None else press.side_ink(side)
    style, middle = Type("display", 21, colour, 0.01), width / 2
    room = min(width - 80, press.width(title, style))
    fit(drawing, Box(middle - room / 2, 0, room, 9.4), title, style)
    for hand in (1, -1):
        x = middle + hand * (room / 2 + 3)
        if side is not None:
            drawing.place(emblem(press, side), x + hand * 4, 4.9, 3.8)
            x += hand * 9.5
        drawing.place(flourish(press, hand), x, 4.9)
    fit(drawing, Box(4, 10, width - 8, 4.6), line, Type("italic", 9.5))
    return drawing


def heading(
    drawing: Drawing, x: float, y: float, width: float, text: str, size: float = 11.5
) -> float:
    """A heading below `y`, ruled out to the width. Returns the y at which text may start."""
    style = Type("display", size, drawing.inks.accent, 0.015)
    base = y + style.em
    room = min(width - 4, drawing.press.width(text, style))
    fit(drawing, Box(x, base - style.cap / 2 - style.em / 2, room, style.em), text, style, "left")
    for drop, weight in ((0.62, MEDIUM), (0.34, HAIR)):
        start = x + room + 2
        drawing.rule(start, base - style.cap * drop, x + width - start, weight, drawing.inks.brass)
    return base + style.em * 0.35


def captioned(press: Press, width: float, title: str, words: str) -> Drawing:
    """A heading, with a line of instruction at the end of its rule."""
    drawing, style = Drawing(press, width), Type("italic", 8.5)
    used = drawing.text(width, 4.4, words, style, "right", width * 0.75)
    drawing.height = heading(drawing, 0, 0.6, width - used - 2 * bool(words), title) + 0.4
    return drawing


def caption(drawing: Drawing, x: float, y: float, text: str, room: float = 0) -> None:
    """A few words in small spaced capitals, centred."""
    drawing.text(x, y, text.upper(), label(7, drawing.inks.accent), "centre", room)


def _devices() -> tuple[Outline, ...]:
    moon = paths.chained(arc((0, 0), 0.66, 50, -230), arc((0.24, 0), 0.5, -212, 32))
    crown = polygon(
        *((-0.46, 0.42), (-0.62, -0.36), (-0.26, -0.02), (0, -0.6)),
        *((0.26, -0.02), (0.62, -0.36), (0.46, 0.42)),
    )
    bolt = polygon(
        (0.26, -0.72), (-0.44, 0.12), (-0.05, 0.12), (-0.26, 0.72), (0.44, -0.14), (0.05, -0.14)
    )
    tower = polygon(
        *((-0.4, 0.52), (-0.3, -0.12), (-0.44, -0.2), (-0.44, -0.54), (-0.24, -0.54)),
        *((-0.24, -0.36), (-0.1, -0.36), (-0.1, -0.54), (0.1, -0.54), (0.1, -0.36), (0.24, -0.36)),
        *((0.24, -0.54), (0.44, -0.54), (0.44, -0.2), (0.3, -0.12), (0.4, 0.52)),
    )
    leaf = paths.chained(
        paths.curve((0, -0.7), (0.42, 0), (0, 0.7)), paths.curve((0, 0.7), (-0.42, 0), (0, -0.7))
    )
    flukes = paths.chained(arc((0, 0.06), 0.62, 85, 275), arc((0, -0.16), 0.62, 236, 124))
    shank = paths.rectangle(-0.08, -0.5, 0.16, 1) + paths.rectangle(-0.32, -0.34, 0.64, 0.14)
    anchor = flukes + shank + circle(0, -0.56, 0.15)
    return (
        crown,
        anchor,
        paths.star(0, 0, 0.72, 0.29, 5),
        moon,
        tower,
        bolt,
        paths.star(0, 0, 0.72, 0.4, 10),
        leaf,
    )


@drawn_once(64)
def emblem(press: Press, side: int) -> Drawing:
    """A side's badge, of radius 1. Neighbours differ in both device and ground."""
    drawing, colour, devices = Drawing(press), press.side_ink(side), _devices()
    dark = (side + side // len(devices)) % 2 == 0
    drawing.shape(circle(0, 0, 0.96), colour if dark else WHITE, 0.08, colour)
    if dark:
        drawing.stroke(circle(0, 0, 0.85), 0.035, WHITE)
    if side < 2 * len(devices):
        drawing.fill(devices[side % len(devices)], WHITE if dark else colour)
    else:
        drawing.centred(
            (0, 0), str(side + 1), Type("bold", 3, WHITE if dark else BLACK, least=1), 1.3
        )
    return drawing


def stamp(drawing: Drawing, box: Box, words: str) -> None:
    """A notice laid over a picture."""
    drawing.shape(paths.rectangle(*box), WHITE, MEDIUM, drawing.inks.accent)
    fit(drawing, box.inset(0.8), capital(words), Type("display", 11, drawing.inks.accent))
