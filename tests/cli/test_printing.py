"""The `print` command."""

from dataclasses import fields
from pathlib import Path

import pytest

from etherflyer.printing.options import PRINT_OPTIONS, PrintOptions
from tests.printing.measuring import measure, near, text_of

FLEET = '[[ship]]\nclass = 3\nname = "Resolute"\n\n[[ship]]\nclass = "V"\nname = "Wasp"\n'


def test_it_writes_to_the_output_folder_and_replaces_nothing_unasked(etherflyer):
    assert etherflyer("print", "cards").status == 0
    before = Path("output/cards.pdf").read_bytes()
    refused = etherflyer("print", "cards", "--paper", "letter")
    assert refused.status == 2 and "--force" in refused.err
    assert Path("output/cards.pdf").read_bytes() == before
    assert etherflyer("print", "cards", "--paper", "letter", "--force").status == 0
    assert near(measure(Path("output/cards.pdf").read_bytes())[0].width, 215.9)


def test_bases_in_inches_and_in_each_format(etherflyer):
    Path("fleet.toml").write_text(FLEET)
    for name in ("b.pdf", "b.svg", "b.STL"):
        assert (
            etherflyer("print", "bases", "fleet.toml", "--base", "1.25in", "--out", name).status
            == 0
        )
    assert len(measure(Path("b.pdf").read_bytes())[0].hexagons(31.75)) == 2
    assert b"<svg" in Path("b.svg").read_bytes()
    assert Path("b.STL").read_bytes().startswith(b"etherflyer bases")


def test_bases_for_several_beds_are_all_written_and_named(etherflyer):
    Path("fleet.toml").write_text(FLEET)
    outcome = etherflyer("print", "bases", "fleet.toml", "--base", "100mm", "--out", "b.stl")
    assert outcome.out.splitlines() == ["Wrote b-1.stl.", "Wrote b-2.stl."]
    assert sorted(path.name for path in Path().glob("*.stl")) == ["b-1.stl", "b-2.stl"]


def test_no_colour_is_shown_as_a_shell_would_take_for_a_comment(etherflyer):
    refused = etherflyer("print", "bases", "--out", "b.svg", "--cut-colour", "puce")
    assert "ff8000" in refused.err and "#" not in refused.err + etherflyer("print", "--help").out
    etherflyer("print", "bases", "--out", "b.svg", "--cut-colour", "ff8000")
    assert 'stroke="#ff8000"' in Path("b.svg").read_text()


def test_wrong_options_are_told_together_by_their_flags(etherflyer):
    wrong = ("--out", "a.doc", "--base", "wide", "--only", "mpa", "--ship", "Z", "--turn", "1")
    lines = etherflyer("print", "pack", *wrong).err.splitlines()
    assert sorted(line.split(":")[0] for line in lines) == sorted(wrong[::2])


def test_one_ship_is_reprinted(etherflyer):
    Path("fleet.toml").write_text(FLEET)
    etherflyer("print", "pack", "fleet.toml", "--ship", "wasp", "--only", "cards,bases")
    (text,) = text_of(Path("output/pack.pdf").read_bytes())
    assert "Wasp" in text and "Bases" in text and "Resolute" not in text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["cards", "--out", "cards.doc"], ".pdf"),
        (["cards", "--base", "wide"], "not a length"),
        (["cards", "missing.toml"], "missing.toml"),
        (["maps"], "no aid `maps`"),
    ],
)
def test_bad_input_writes_nothing(etherflyer, arguments, complaint):
    outcome = etherflyer("print", *arguments)
    assert outcome.status == 2 and complaint in outcome.err
    assert list(Path().iterdir()) == []


def test_the_table_of_options_has_each_one_that_a_player_sets_and_the_help_shows_it(etherflyer):
    assert {*PRINT_OPTIONS, "rules", "format"} == {each.name for each in fields(PrintOptions)}
    shown = etherflyer("print", "--help").out
    assert [name for name, one in PRINT_OPTIONS.items() if f"--{one.flag} " not in shown] == []


def test_a_report_is_a_pdf_or_a_png(etherflyer):
    game = Path(__file__).parents[1] / "released/format-1/duel-finished.toml"
    assert etherflyer("print", "report", game).out == f"Wrote {Path('output/report.pdf')}.\n"
    assert "Turning points" in text_of(Path("output/report.pdf").read_bytes())[0]
    assert etherflyer("print", "report", game, "--out", "news.PNG").status == 0
    assert Path("news.PNG").read_bytes().startswith(b"\x89PNG")
