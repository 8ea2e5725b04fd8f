"""Bases for cutters and 3D printers."""

import math
import struct
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from etherflyer.errors import InputError
from etherflyer.printing.options import PrintOptions
from etherflyer.service.printing import render_aid, render_aid_files
from tests.printing.battles import fleet

SVG = "{http://www.w3.org/2000/svg}"


def make(format, battle, **options):
    return render_aid("bases", battle, PrintOptions(format=format, **options))


def test_the_svg_is_plain_paths_in_real_millimetres():
    battle = fleet({"id": "<b>&"}, {"base_mm": 38.1})
    root = ElementTree.fromstring(make("svg", battle, cut_colour="black", engrave_colour="00FF00"))
    assert [root.get("width"), root.get("height")] == [
        f"{n}mm" for n in root.get("viewBox").split()[2:]
    ]
    assert {element.tag for element in root.iter()} == {
        SVG + tag for tag in ("svg", "title", "g", "path")
    }
    assert not any(element.get("transform") for element in root.iter())
    engrave, cut = root.findall(f"{SVG}g")
    assert {path.get("stroke") for path in engrave} == {"#00ff00"}
    assert {path.get("stroke") for path in cut} == {"#000000"}
    assert {path.get("stroke-width") for path in cut} == {"0.025"}
    hexagons = [path.get("d").split() for path in cut if "C" not in path.get("d")]
    heights = [[float(y) for y in words[2::3]] for words in hexagons]
    assert [max(ys) - min(ys) for ys in heights] == pytest.approx([38.1, 30], abs=0.002)


def facets_of(stl):
    (count,) = struct.unpack_from("<I", stl, 80)
    assert len(stl) == 84 + 50 * count
    return [(row[3:6], row[6:9], row[9:12]) for row in struct.iter_unpack("<12fH", stl[84:])]


def volume(facets):
    return (
        sum(
            a[0] * (b[1] * c[2] - b[2] * c[1])
            - a[1] * (b[0] * c[2] - b[2] * c[0])
            + a[2] * (b[0] * c[1] - b[1] * c[0])
            for a, b, c in facets
        )
        / 6
    )


@pytest.mark.parametrize(("size", "peg"), [(15, 8), (15, 0), (30, 3), (100, 0.5)])
def test_the_stl_is_watertight_and_the_size_asked(size, peg):
    facets = facets_of(make("stl", fleet({}), base_mm=size, peg_mm=peg, thickness_mm=4))
    edges = Counter((facet[n - 1], facet[n]) for facet in facets for n in range(3))
    assert all(count == 1 == edges[end, start] for (start, end), count in edges.items())
    ys = [corner[1] for facet in facets for corner in facet]
    assert max(ys) - min(ys) == pytest.approx(size, abs=0.001)
    area = math.sqrt(3) / 2 * size**2 - math.pi * peg**2 / 4
    assert volume(facets) == pytest.approx(area * 4, rel=0.005)
    # No facet of the top is folded under another: each faces up.
    for a, b, c in (facet for facet in facets if all(corner[2] == 4 for corner in facet)):
        assert (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


@seed(1889)
@settings(max_examples=12)
@given(st.lists(st.sampled_from([15, 30, 38.1, 60, 100]), min_size=1, max_size=40))
@example([30] * 60)
def test_every_base_is_on_a_bed_that_a_small_machine_has(sizes):
    battle = fleet(*({"base_mm": size} for size in sizes))
    solids = [
        *map(facets_of, render_aid_files("bases", battle, PrintOptions(format="stl", peg_mm=0)))
    ]
    corners = [corner for facets in solids for facet in facets for corner in facet]
    assert all(0 <= x <= 180 and 0 <= y <= 180 for x, y, _ in corners)
    whole = sum(math.sqrt(3) / 2 * size**2 * 3 for size in sizes)
    assert sum(map(volume, solids)) == pytest.approx(whole, rel=0.005)
    hexagons = 0
    for svg in render_aid_files("bases", battle, PrintOptions(format="svg", peg_mm=0)):
        root = ElementTree.fromstring(svg)
        _, _, width, depth = map(float, root.get("viewBox").split())
        assert width <= 300 and depth <= 200
        hexagons += len(root.findall(f"{SVG}g")[1])
    assert hexagons == len(sizes)


def test_bases_that_need_several_files_are_never_given_as_one():
    with pytest.raises(InputError, match=r"need 3 files .* `render_aid_files`"):
        make("stl", fleet(*[{}] * 60))


@pytest.mark.parametrize(
    ("format", "options", "complaint"),
    [
        ("svg", {"cut_colour": "puce"}, "not a colour"),
        ("svg", {"cut_colour": "blue"}, "to differ"),
        ("stl", {"peg_mm": 9}, "up to 8 mm"),
        ("stl", {"thickness_mm": 0}, "1 to 20 mm"),
    ],
)
def test_bad_settings_are_refused(format, options, complaint):
    with pytest.raises(InputError, match=complaint):
        make(format, None, **options)
