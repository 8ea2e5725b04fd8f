"""Does what the paper says, knowing nothing of the battle but the size of its table."""

import math
import re
from functools import partial
from io import BytesIO

import pdfplumber
import pypdfium2

WAYS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
LENGTH = r"(-?[\d.]+) cm (from )?(north|east|south|west)"
BOW = rf"due \w+|at the \w+ edge, {LENGTH}|at a spot {LENGTH} and {LENGTH} of it"


def _spot(words, table, origin=(0, 0)):
    spot = list(origin)
    for length, from_edge, way in re.findall(LENGTH, words):
        axis = way in ("north", "south")
        sign = WAYS[way][axis]
        if from_edge:
            edge = (table.width, table.depth)[axis] * (sign > 0)
            spot[axis] = edge - sign * float(length)
        else:
            spot[axis] += sign * float(length)
    return spot


def by_tape(across, along, bow, table):
    """The place and heading that a line of the set-up gives."""
    x, y = at = _spot(f"{across} {along}", table)
    if bow.startswith("due "):
        return at, 90 * list(WAYS).index(bow[4:])
    east, north = _spot(re.sub(r"the (\w+) edge", r"0 cm from \1", bow), table, at)
    return at, math.degrees(math.atan2(east - x, north - y))


def set_up(text, table):
    """By id, the place, heading and speed of each vessel that some sheets' text sets down."""
    place = rf"(?P<x>{LENGTH}) (?P<y>{LENGTH}) (?P<bow>{BOW})"
    row = rf"\((?P<id>\w+)\) [IV]+(?: civ\.)? {place} (?P<speed>\d+)"
    return {
        one["id"]: (*by_tape(one["x"], one["y"], one["bow"], table), int(one["speed"]))
        for one in re.finditer(row, text)
    }


def lay_terrain(text, table):
    """By name, the centre and radius of each piece that some sheets' text lays."""
    text = re.sub(r"([\d.]+ cm) beyond", r"-\1 from", text)
    row = rf"(?P<name>(Rock|Cloud) \d+) (?P<at>{LENGTH} {LENGTH}) (?P<radius>[\d.]+) cm"
    return {
        one["name"].lower(): (_spot(one["at"], table), float(one["radius"]))
        for one in re.finditer(row, text)
    }


def add_up(pdf):
    """Each side's total, from the ticks and counts on a score sheet that is filled in."""
    totals = []
    with pdfplumber.open(BytesIO(pdf)) as document, pypdfium2.PdfDocument(pdf) as same:
        for page, twin in zip(document.pages, same, strict=True):
            read = partial(_inside, twin.get_textpage(), page.height)
            for start, end in zip(page.search("starts with"), page.search("Total VP"), strict=True):
                panel = page.within_bbox((0, start["top"] - 6, page.width, end["top"]))
                handicap = re.search(r"starts with (\S+)", panel.extract_text(y_tolerance=6))[1]
                totals.append(float(handicap) + _ticked(panel, read) + _counted(panel, read))
    return totals


def _inside(text, height, box):
    left, right = box["x0"] + 1.5, box["x1"] - 1.5
    return text.get_text_bounded(
        left, height - box["bottom"] + 2, right, height - box["top"] - 2
    ).strip()


def _ticked(panel, read):
    """The last box that is shaded in each run. A run's boxes touch one another."""
    runs = []
    for box in (box for box in panel.rects if box["fill"] and 10 < box["width"] < 30):
        last = runs[-1][-1] if runs else None
        beside = last and math.dist((box["x0"], box["top"]), (last["x1"], last["top"])) < 0.1
        below = (
            last and math.dist((box["x0"], box["top"]), (runs[-1][0]["x0"], last["bottom"])) < 0.1
        )
        if not (beside or below):
            runs.append([])
        runs[-1].append(box)
    shaded = ([box for box in run if min(box["non_stroking_color"]) < 1] for run in runs)
    return sum(float(read(run[-1])) for run in shaded if run)


def _counted(panel, read):
    total = 0
    for rate in panel.search(r"× ([\d.]+) VP"):
        blank = {**rate, "x0": rate["x0"] - 34, "x1": rate["x0"] - 3, "top": rate["top"] - 3}
        total += float(read(blank) or 0) * float(rate["groups"][0])
    return total
