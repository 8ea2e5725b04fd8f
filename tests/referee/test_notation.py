import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from etherflyer.errors import InputError
from etherflyer.referee.notation import (
    LONGEST_PLOT,
    Action,
    Change,
    Plot,
    Run,
    cut,
    format_plot,
    parse_plot,
    spent,
)
from etherflyer.rules.manoeuvres import PORT, STARBOARD, whole_turns
from tests.referee.plots import manoeuvre_steps

steps = st.lists(
    st.builds(Run, st.integers(0, 60_000).map(lambda thousandths: thousandths / 1000))
    | st.builds(Change, st.sampled_from([PORT, STARBOARD]))
    | st.builds(Action, st.sampled_from(["fire", "board"]), st.text(min_size=1, max_size=12)),
    max_size=8,
).map(tuple)
plots = st.builds(Plot, steps, st.none() | steps)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("r1r1r4", "R 1 R 1 R 4"),
        ("s1S1|s4", "R 1 R 1 | R 4"),
        ("p2", "L 2"),
        ("F3f2.5 .5 3.", "3 2.5 0.5 3"),
        ("2FIRE b1 2|Board B2", "2 fire b1 2 | board B2"),
        ("fire B1|", "fire B1 |"),
        ("fire 1 3", "fire 1 3"),
        ("fire R R", "fire R R"),
        ("fire 'Star of India'2", 'fire "Star of India" 2'),
        ("fire “Queen's Own”", 'fire "Queen\'s Own"'),
        ('fire "a|b"', 'fire "a|b"'),
        ('fire "The ""Old"" Lady"', 'fire "The ""Old"" Lady"'),
        ("\t1\n|\u00a0", "1 |"),
        ("", ""),
        ("Left 4 | RIGHT 2 port starboard", "L 4 | R 2 L R"),
        ("L,2,L,1;|;3cm, 2 CM, ahead 1,", "L 2 L 1 | 3 2 1"),
        ("2 fire at B2,3 | board on 'The Ark', R", '2 fire B2 3 | board "The Ark" R'),
        ("fire at | 2", 'fire "at" | 2'),
    ],
)
def test_spellings(typed, tidy):
    assert format_plot(parse_plot(typed)) == tidy


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("3 | 3 |", "only one `|`"),
        ("3 fire", "Name a target"),
        ("fire |", "Name a target"),
        ("fireB1", "space before the target"),
        ('fire "Star of', "pair of quotes"),
        ('fire ""', "pair of quotes"),
        ("2,5", "with a point"),
        ("-3", "backwards"),
        ("1.2.3", "space between two numbers"),
        ("3in", "are in cm"),
        ("R1X", "character 3"),
        ("1e9", "character 2"),
        ("nan", "The steps are"),
        ("F", "The steps are"),
        # Python reads the first as a digit, and matches the second to "S" when case is ignored.
        ("٣", "The steps are"),
        ("ſ", "The steps are"),
        ("9" * 400, "at most 100,000 cm"),
        ("R" * (LONGEST_PLOT + 1), "at most 2,000 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_an_unreadable_plot_says_why(typed, hint):
    with pytest.raises(InputError) as error:
        parse_plot(typed)
    assert hint in str(error.value)


@pytest.mark.parametrize(
    ("typed", "speed", "marked"),
    [
        ("12", 12, "6 | 6"),
        ("7", 7, "4 | 3"),
        ("1", 1, "1 |"),
        ("fire B1", 0, "fire B1 |"),
        ("6 fire B1 6", 12, "6 fire B1 | 6"),
        ("6 R fire B1 4", 12, "6 | R fire B1 4"),
        ("2.1 R 7.9", 12, "2.1 R 1.9 | 6"),
        ("6.0005 5.9995", 12, "6.0005 | 5.9995"),
        ("3 0.0008 3", 6, "3 | 0.0008 3"),
        ("2 R 2", 6, "2 R | 2"),
    ],
)
def test_where_a_plot_is_cut(typed, speed, marked):
    assert format_plot(cut(parse_plot(typed), speed)) == marked


@given(plots)
def test_what_is_written_reads_back(plot):
    assert parse_plot(format_plot(plot)) == plot


@given(steps, st.integers(0, 60))
def test_cutting_loses_nothing(written, speed):
    halves = cut(Plot(written), speed)
    assert spent(halves.steps) == pytest.approx(spent(written))
    assert [one for one in halves.steps if not isinstance(one, Run)] == [
        one for one in written if not isinstance(one, Run)
    ]


@given(st.text() | st.lists(st.sampled_from([*"019.|LrF \"'“”", "fire ", "board "])).map("".join))
@example('fire """"')
@example("fire '\"' 0.0000000004")
def test_any_text_is_read_or_refused(text):
    try:
        plot = parse_plot(text)
    except InputError as error:
        assert "plot" in str(error)
    else:
        assert parse_plot(format_plot(plot)) == plot


def test_every_legal_plot_can_be_typed_without_spaces_or_mark():
    for first, second in whole_turns(11, 3):
        plot = Plot(manoeuvre_steps(first), manoeuvre_steps(second))
        tight = "".join(
            f"F{step.cm}" if isinstance(step, Run) else "P" if step.side == PORT else "S"
            for step in plot.steps
        )
        assert cut(parse_plot(tight), 11) == plot
