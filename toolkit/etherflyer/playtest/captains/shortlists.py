"""The few manoeuvres that a captain weighs for each distance, picked to be far apart."""

from functools import cache
from typing import Any

import numpy as np

from etherflyer.playtest.engine.records import SHORTLIST_CHANGES, UNMOVED, Courses, blank
from etherflyer.rules.manoeuvres import CHANGE_DEGREES, STARBOARD, Manoeuvre, manoeuvres
from etherflyer.rules.measure import direction

HEADINGS = np.array([direction(CHANGE_DEGREES * side) for side in range(6)])


@cache
def shortlists(distance: int) -> Any:
    """The courses for a distance, by changes left and by whether a centimetre is owed."""
    found = blank(Courses, SHORTLIST_CHANGES + 1, 2)
    for owing in (False, True):
        every = manoeuvres(distance, SHORTLIST_CHANGES, owing)
        # Each is listed beside its mirror image, so that no captain favours a side.
        starboard = [way for way in every if way.changes[:1] in ((), (STARBOARD,))]
        ends = _ends(starboard)
        made = np.array([len(way.changes) for way in starboard])
        for changes in range(SHORTLIST_CHANGES + 1):
            ways = [starboard[0]]
            for index in _spread(ends, made, changes, distance):
                way = starboard[index]
                ways += [way, Manoeuvre(way.runs, tuple(-side for side in way.changes))]
            _fill(found[changes, int(owing)], ways)
    return found


def _ends(ways: list[Manoeuvre]) -> Any:
    """Where each way ends, and its bow's direction: both as (starboard, ahead)."""
    padding = (0,) * SHORTLIST_CHANGES
    runs = np.array([(way.runs + padding)[: SHORTLIST_CHANGES + 1] for way in ways])
    sides = np.array([(0, *way.changes, *padding)[: SHORTLIST_CHANGES + 1] for way in ways])
    headings = HEADINGS[sides.cumsum(axis=1) % 6]
    return np.hstack([(headings * runs[..., None]).sum(axis=1), headings[:, -1]])


def _spread(ends: Any, made: Any, changes: int, distance: int) -> list[int]:
    """The sharpest turn of one side and of two, then each the least like any picked before."""
    poses = ends * [1, 1, distance / 2 + 1, distance / 2 + 1]
    unlikeness = np.where(made <= changes, np.inf, 0)
    sharpest = [
        int(np.flatnonzero(turned)[0])
        for sides in (1, 2)[:changes]
        if (turned := (made == sides) & np.isclose(ends[:, 3], HEADINGS[sides, 1])).any()
    ]
    picked = [0]
    while len(picked) <= UNMOVED // 2:
        for mirror in ([1, 1, 1, 1], [-1, 1, -1, 1]):
            from_last = ((poses - poses[picked[-1]] * mirror) ** 2).sum(axis=1)
            unlikeness = np.minimum(unlikeness, from_last.round(6))
        if not unlikeness.any():
            break
        # A change spent is one less for the next phase, so simple ways are preferred.
        picked.append(sharpest.pop(0) if sharpest else int((unlikeness / (1 + made)).argmax()))
    return picked[1:]


def _fill(courses: Any, ways: list[Manoeuvre]) -> None:
    count = courses["count"] = len(ways)
    courses["barred"][count:] = -np.inf
    courses["bow_ahead"][UNMOVED] = 1
    fields = ("starboard", "ahead", "bow_starboard", "bow_ahead")
    for field, column in zip(fields, _ends(ways).T, strict=True):
        courses[field][:count] = column
    for lane, way in enumerate(ways):
        courses["legs"][lane] = len(way.runs)
        courses["changes"][lane] = len(way.changes)
        courses["last_run"][lane] = way.runs[-1]
        courses["runs"][lane, : len(way.runs)] = way.runs
        courses["sides"][lane, : len(way.changes)] = way.changes
