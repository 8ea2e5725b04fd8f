"""An option reaches the result, and not some other option's place."""

import struct
from pathlib import Path

import pytest

from etherflyer import api


def test_a_printed_base_has_the_thickness_asked_for(etherflyer):
    Path("one.toml").write_text("[[ship]]\nclass = 3\n")
    etherflyer("print", "bases", "one.toml", "--out", "b.stl", "--thickness", "6mm", "--peg", "2mm")
    facets = struct.iter_unpack("<12fH", Path("b.stl").read_bytes()[84:])
    heights = {round(height, 3) for facet in facets for height in facet[5:12:3]}
    assert {0, 6} <= heights and 2 not in heights


def test_advice_comes_from_the_captain_who_is_named(etherflyer):
    captains = ("admiral", "brawler", "random")
    orders = {
        etherflyer("advise", "fleet-action", "--captain", captain).out for captain in captains
    }
    assert len(orders) == len(captains)


@pytest.mark.parametrize("size", ["150x120", "1.5x1.2m", "5x4ft", "60x48in", '60"x48"', "5x4"])
def test_a_table_is_the_same_in_any_unit(etherflyer, size):
    etherflyer("generate", "duel", "--table", size, "--seed", 1, "--no-playtest", "--out", "duel")
    assert api.load_battle(Path("duel/scenario.toml")).table == api.Table(150, 120)
