"""The track that is drawn, against the rules' own arithmetic."""

from collections import defaultdict

import pytest

from etherflyer.printing.art.damage_track import TrackStyle, track_drawing
from etherflyer.printing.canvas.drawing import Text
from etherflyer.printing.canvas.paths import Placement
from etherflyer.printing.canvas.style import Press
from etherflyer.rules.damage import damage_track, present_values
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.vessels import build_vessel

STYLE = TrackStyle(84, 31.2, 3.7, 5.2, 1, 6.2, 11)


def read_rows(vessel, damage=0):
    """For each row from the top: the numbers in its boxes, those in bold, and its values."""
    bands = damage_track(vessel)
    track = track_drawing(Press(), bands, damage, STYLE, STANDARD_RULES, False)
    tops = [STYLE.height(bands[:n]) for n in range(len(bands))]
    boxes, bold, values = defaultdict(list), defaultdict(list), defaultdict(list)
    for item, pose in track.flattened(Placement()):
        if isinstance(item, Text) and (y := pose.y + item.y) > STYLE.head:
            row, text = sum(top < y for top in tops) - 1, item.run.text
            if pose.x + item.x > STYLE.boxes_width:
                values[row].append(text)
            elif text.isdigit():
                boxes[row].append(int(text))
                bold[row] += [int(text)] * (item.style.face == "bold")
    return [(sorted(boxes[n]), bold[n], values[n]) for n in range(len(bands))]


def test_every_box_of_every_hull_is_in_the_row_that_gives_its_values():
    for hull in range(1, 201):
        vessel = build_vessel(3, hull=hull, guns=13)
        rows = read_rows(vessel)
        assert [box for boxes, _, _ in rows for box in boxes] == list(range(1, hull + 1))
        assert rows[-1] == ([hull], [hull], ["HULK"])
        for number, (boxes, bold, values) in enumerate(rows[:-1]):
            assert bold == (boxes[:1] if number else [])
            for damage in boxes or [0]:
                _, guns, speed, turn = present_values(vessel, damage)
                assert values == [str(n) for n in (guns, guns // 2, speed, turn)]


@pytest.mark.parametrize(("civilian", "rows"), [(False, 3), (True, 2)])
def test_bands_that_cannot_be_reached_are_left_out(civilian, rows):
    assert len(read_rows(build_vessel(5, civilian=civilian))) == rows


def test_starting_damage_is_struck_off():
    rows = read_rows(build_vessel(3), damage=5)
    assert [box for boxes, _, _ in rows for box in boxes] == list(range(6, 17))
