"""Rules for moves, range and boarding, at true size. A long one is glued together from parts."""

import math

from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import arrowhead, polyline
from etherflyer.printing.canvas.style import FINE, HAIR, READABLE, Press, Type, label
from etherflyer.words.figures import figure

CM = 10
# In cm: the most that fits across a sheet, the same with a tab, and the most that paper will hold.
LONGEST_PART, LONGEST_GLUED, LONGEST_STICK = 18, 16, 64
# A shorter one has no room for its legend.
SHORTEST_RULE = 14
_STICK, _GLUE_TAB, _TAB, _WIDEST_TAB, _BESIDE = 14, 20, 32, 3, 42
_NOTE = Type("italic", 7.5)


def range_stick(press: Press, reach: float) -> list[Drawing]:
    """One that would be too long to handle is an even part of the range."""
    times, told = math.ceil(reach / LONGEST_STICK), f"The guns reach {figure(reach)} cm"
    if times > 1:
        return stick(press, reach / times, "RANGE STICK", f"{told}: {times} times this stick.")
    notes = f"{told}, between the nearest points of the two bases.", f"{told}, base to base."
    return stick(press, reach, "RANGE STICK", *notes, f"{told}.")


def boarding_tab(press: Press, reach: float) -> list[Drawing]:
    if reach > _WIDEST_TAB:
        return stick(press, reach, "BOARDING STICK", f"Board within {figure(reach)} cm.")
    across, words = reach * CM, f"{'it' if reach % 1 else 'this tab'} is {figure(reach)} cm across"
    # The words stand beside a tab that is too narrow for them.
    tab = Drawing(press, _TAB * (1 if reach >= 1 else 2), max(CM, across))
    tab.shape(paths.rectangle(0, 0, _TAB, across), press.inks.cream, FINE)
    if reach >= 0.4:
        tab.line((3, 1), (3, across - 1), FINE)
        tab.fill(arrowhead((3, 0), 0, 2) + arrowhead((3, across), 180, 2))
    x, y = tab.width - 13.5 - 1.5 * (reach < 1), tab.height / 2
    tab.text(x, y - 0.5, "BOARDING", _name_type(tab), "centre")
    tab.text(x, y + 3, words, Type("italic", 7), "centre")
    return [tab] if reach else []


def stick(press: Press, length: float, name: str, *notes: str) -> list[Drawing]:
    """A rule of so many cm, with the first of the notes that fits on it."""
    if length < SHORTEST_RULE:
        rule = Drawing(press, length * CM + _BESIDE, _STICK)
        _scale(rule, 0, length)
        rule.text(length * CM + 2, 6, name, _name_type(rule))
        rule.text(length * CM + 2, 10, notes[-1], _NOTE)
        return [rule]
    if length <= LONGEST_PART:
        rule = Drawing(press, length * CM, _STICK)
        _scale(rule, 0, length)
        _legend(rule, rule.width, name, notes)
        return [rule]
    each, parts = math.ceil(length / math.ceil(length / LONGEST_GLUED)), []
    for number, first in enumerate(range(0, math.ceil(length), each), 1):
        part, last, end = Drawing(press, each * CM + _GLUE_TAB, _STICK), first + each, each * CM
        if last < length:
            tab = (end, 0), (part.width, 2), (part.width, _STICK - 2), (end, _STICK)
            part.stroke(polyline(*tab), FINE)
            part.text(end + _GLUE_TAB / 2, 6.4, "GLUE", label(7), "centre")
            under = f"under part {number + 1}"
            part.text(end + _GLUE_TAB / 2, 9.4, under, Type("italic", 7), "centre")
        _scale(part, first, min(last, length))
        if first:
            joining = f"Join the two marks for {first}."
            notes = f"{joining} The whole is {figure(length)} cm.", joining
        _legend(part, (min(last, length) - first) * CM, f"{name}, PART {number}", notes)
        parts.append(part)
    return parts


def _scale(rule: Drawing, first: int, last: float) -> None:
    """Graduations along the top, from so many cm to so many."""
    length = (last - first) * CM
    marks = range(int(length + 1e-6) + 1)
    drops = ((mm, 4.2 if mm % 10 == 0 else 3 if mm % 5 == 0 else 1.7) for mm in marks)
    rule.shape(paths.rectangle(0, 0, length, rule.height), rule.inks.cream, FINE)
    rule.stroke(paths.joined(polyline((mm, 0), (mm, drop)) for mm, drop in drops), HAIR * 1.3)
    for cm in range(first + 1, math.floor(last - 0.1 * bool(last % 1))):
        rule.text((cm - first) * CM, 7.3, str(cm), Type("bold", 8), "centre")
    rule.text(0.8, 7.3, str(first), Type("bold", 8))
    rule.text(length - 0.8, 7.3, figure(last), Type("bold", 8), "right")
    rule.rule(0, 8.8, length, HAIR, rule.inks.accent)


def _name_type(drawing: Drawing) -> Type:
    return Type("display", 8.5, drawing.inks.accent, 0.08)


def _legend(rule: Drawing, length: float, name: str, notes: tuple[str, ...]) -> None:
    room = length - rule.text(3, 12.5, name, _name_type(rule)) - 9
    fitting = (note for note in notes if rule.press.width(note, _NOTE.sized(READABLE)) <= room)
    rule.text(length - 3, 12.3, next(fitting, notes[-1]), _NOTE, "right", room)
