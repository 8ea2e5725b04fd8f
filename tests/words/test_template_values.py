"""A mistake in a template is named, and nothing of Python's is ever printed."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from etherflyer.errors import InputError
from etherflyer.words.templates import fill, markdown_text

VALUES = {
    "title": "nile",
    "turns": 8,
    "table": None,
    "edited": True,
    "rows": [("a", "b"), ("c", "d")],
    "us": {"name": "Red", "items": "coal"},
}


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("{{ rows|capital }}", "`rows` cannot be used as text, as it is a list"),
        ("\n\n{{ title.upper }}", "line 3: there is no `.upper` in text. For the filter, write"),
        ("{% if title.upper %}x{% endif %}", "no `.upper` in text"),
        ("{{ us }}", "`us` cannot be used as text, as it is a group of values (name, items)"),
        ("{{ us.keys }}", "no `.keys` in a group of values (name, items)"),
        ("{{ us.name.title|upper }}", "no `.title` in text"),
        ("{{ table }}", "this battle does not have. Test it with `if`"),
        ("{{ edited }}", "a yes or no"),
        ("{{ turns|length }}", "`turns` is a number"),
        ("{% for row in rows %}{{ loop.cycle }}{% endfor %}", "no `.cycle`"),
        ("{% for row in rows %}\n{{ row }}{% endfor %}", "line 2: `row` cannot be used as text"),
        ("{{ titel.name }}", "'titel' is undefined"),
        ("{{ '\\ud800' }}", "no character"),
    ],
)
def test_a_mistake_is_named(template, words):
    with pytest.raises(InputError) as refusal:
        fill(template, "own.j2", VALUES)
    assert str(refusal.value).startswith("own.j2") and words in str(refusal.value)


def test_what_is_right_still_prints():
    template = (
        "{{ title|capital }} {{ turns|capital }} {{ us.items }}{{ 's' if table }} {{ rows|length }}"
        "{% for row in rows %} {{ loop.index }}{% if loop.last %}.{% endif %}{% endfor %}"
    )
    assert fill(template, "own.j2", VALUES) == "Nile 8 coal 2 1 2."


EXPRESSIONS = st.builds(
    lambda name, dots, filters: "".join([name, *dots, *filters]),
    st.sampled_from([*VALUES, "self", "loop", "nobody", "1e999", "none", "'x'"]),
    st.lists(st.sampled_from([".upper", ".name", ".items", ".real", ".index", "._x"]), max_size=2),
    st.lists(st.sampled_from(["|capital", "|upper", "|lower", "|length"]), max_size=2),
)
PLACES = ("{{ @ }}", "{{ table or @ }}", "{{ 1 if 2 < @ }}", "{% for a in @ %}{{ a }}{% endfor %}")


@seed(1889)
@given(EXPRESSIONS, st.sampled_from(PLACES), st.sampled_from([None, markdown_text]))
def test_no_expression_shows_anything_of_pythons(expression, place, escape):
    template = "{% for row in rows %}" + place.replace("@", expression) + "{% endfor %}"
    try:
        shown = fill(template, "own.j2", VALUES, escape)
    except InputError as error:
        shown = str(error)
    assert not any(sign in shown.lower() for sign in ("0x", "built-in", "['", "('", "{'"))
