"""Jinja2 templates that are safe to take from a stranger.

The sandbox stops a template from reaching Python, but not from looping or growing without end.
So only a small part of the language is let through: values, `if`, `for` and a few filters.
"""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from importlib.resources import files
from traceback import extract_tb
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, nodes

from etherflyer.errors import InputError
from etherflyer.words.template_values import FILTERS, Sandbox, guard_values

LONGEST_TEMPLATE = 20_000
LONGEST_RESULT = 10_000_000
LONGEST_LOOP_SECONDS = 2

_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Const, nodes.Name, nodes.Getattr, nodes.Filter),
    *(nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not),
    nodes.For,
)
_DEADLINE = "the deadline"  # no template can spell a name with a space in it
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$]|^[-+=]|:(?=//)")
_NO_CHARACTER = re.compile("[\ud800-\udfff]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)]( |$))")


def markdown_text(value: object) -> str:
    """Text on one line that Markdown shows as typed."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
    return _LIST_NUMBER.sub(r"\1\\", text)


def paragraphs(text: str) -> tuple[str, ...]:
    """The text split at blank lines, each part on one line."""
    parts = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
    return tuple(part for part in parts if part)


def fill(
    text: str,
    source: str,
    values: Mapping[str, object],
    escape: Callable[[object], str] | None = None,
) -> str:
    """A template's text with values put in. The values are never read as templates."""
    template = compiled(text, source, escape)
    deadline = time.process_time() + LONGEST_LOOP_SECONDS
    parts, length = [], 0
    try:
        for part in template.generate({**values, _DEADLINE: deadline}):
            parts.append(part)
            length += len(part)
            if length > LONGEST_RESULT:
                raise TemplateError(f"it writes more than {LONGEST_RESULT:,} characters")
    except (TemplateError, TypeError, ValueError, NameError) as error:
        lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == "<template>"]
        place = f"{source}, line {lines[-1]}" if lines else source
        raise InputError(f"{place}: {error}. It may use: {', '.join(sorted(values))}.") from None
    return "".join(parts)


@lru_cache(maxsize=512)
def compiled(text: str, source: str, escape: Callable[[object], str] | None = None) -> Template:
    """Refuses a template that cannot be read, or that uses more than is allowed."""
    if len(text) > LONGEST_TEMPLATE:
        raise InputError(f"{source}: a template may have {LONGEST_TEMPLATE:,} characters at most.")
    environment = Sandbox(undefined=StrictUndefined, finalize=escape, keep_trailing_newline=True)
    environment.globals.clear()
    environment.filters.update(timed=_timed)
    try:
        tree = environment.parse(text)
        for node in tree.find_all(nodes.Node):
            _check_node(node)
        guard_values(tree, environment)
        for loop in tree.find_all(nodes.For):
            loop.iter = nodes.Filter(
                loop.iter, "timed", [nodes.ContextReference()], [], None, None, lineno=loop.lineno
            )
        tree.set_environment(environment)
        return environment.from_string(tree)
    except TemplateSyntaxError as error:
        raise InputError(f"{source}, line {error.lineno}: {error.message}") from None
    except (RecursionError, SyntaxError, MemoryError, ValueError):
        raise InputError(f"{source}: the template is too deep or too large to read.") from None


def _check_node(node: nodes.Node) -> None:
    if isinstance(node, nodes.Filter) and node.name not in FILTERS:
        problem = f"there is no filter `{node.name}`; the filters are {', '.join(FILTERS)}."
    elif isinstance(node, nodes.Filter) and len(list(node.iter_child_nodes())) > 1:
        problem = f"the filter `{node.name}` takes no argument."
    elif isinstance(node, nodes.Const) and _NO_CHARACTER.search(str(node.value)):
        problem = f"{node.value!a} has a code that is no character."
    elif not isinstance(node, _ALLOWED) or getattr(node, "recursive", False):
        problem = (
            f"`{type(node).__name__.lower()}` is not allowed: "
            "a template may use values, `if`, `for` and filters, and nothing else."
        )
    else:
        return
    raise TemplateSyntaxError(problem, node.lineno or 1)


def _timed(items: Any, context: Mapping[str, float]) -> Iterator[object]:
    for item in items:
        if time.process_time() > context[_DEADLINE]:
            raise TemplateError(f"its loops run for more than {LONGEST_LOOP_SECONDS} seconds")
        yield item


def built_in_templates() -> dict[str, str]:
    """The text of each template that comes with the toolkit, by file name."""
    return {
        entry.name: entry.read_text(encoding="utf-8")
        for entry in sorted(files("etherflyer.templates").iterdir(), key=lambda entry: entry.name)
        if entry.name.endswith(".j2")
    }


class Templates:
    """The built-in templates, with any that a player replaces."""

    def __init__(self, own: Mapping[str, tuple[str, str]] | None = None) -> None:
        """`own` has, by file name, a text and what messages call it."""
        self._texts = {name: (text, name) for name, text in built_in_templates().items()}
        self._texts.update(own or {})

    def fill(
        self, name: str, values: Mapping[str, object], escape: Callable[[object], str] | None = None
    ) -> str:
        text, source = self._texts[f"{name}.j2"]
        return fill(text, source, values, escape)
