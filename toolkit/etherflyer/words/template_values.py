"""What a template may do with each kind of value, and what it is told when it does otherwise."""

from collections.abc import Callable, Mapping, Sized
from typing import Any

from jinja2 import TemplateError, Undefined, nodes
from jinja2.runtime import LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment

from etherflyer.words.figures import capital

FILTERS: dict[str, Callable[[Any], object]] = {
    "capital": lambda value: capital(str(value)),
    "length": len,
    "lower": lambda value: str(value).lower(),
    "upper": lambda value: str(value).upper(),
}
_LOOP_PARTS = (
    *("index", "index0", "revindex", "revindex0"),
    *("first", "last", "length", "previtem", "nextitem"),
)


class Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A dot reaches the parts that a value was given, and never a method of Python's."""
        if attribute in _parts(obj) and isinstance(obj, Mapping):
            return obj[attribute]
        if attribute in _parts(obj) or attribute.startswith("_") or isinstance(obj, Undefined):
            return super().getattr(obj, attribute)
        hint = f". For the filter, write `| {attribute}`" * (attribute in FILTERS)
        return self.undefined(f"there is no `.{attribute}` in {_kind(obj)}{hint}")


def guard_values(tree: nodes.Template, environment: Sandbox) -> None:
    """Have each value checked before it is printed, filtered or looped over."""
    environment.filters.update(FILTERS, printable=_printable, countable=_countable)
    for node in list(tree.find_all((nodes.Output, nodes.Filter, nodes.For))):
        if isinstance(node, nodes.Output):
            node.nodes = [_guarded(part, "printable") for part in node.nodes]
        elif isinstance(node, nodes.Filter) and node.node:
            node.node = _guarded(node.node, "countable" if node.name == "length" else "printable")
        elif isinstance(node, nodes.For):
            node.iter = _guarded(node.iter, "countable")


def _guarded(node: Any, check: str) -> Any:
    if isinstance(node, nodes.TemplateData):
        return node
    name = nodes.Const(f"`{spelt}`" if (spelt := _spelt(node)) else "a value here")
    return nodes.Filter(node, check, [name], [], None, None, lineno=node.lineno)


def _spelt(node: nodes.Node) -> str:
    if isinstance(node, nodes.Getattr):
        return f"{_spelt(node.node)}.{node.attr}"
    return node.name if isinstance(node, nodes.Name) else ""


def _printable(value: object, name: str) -> object:
    if isinstance(value, str | int | float | Undefined) and not isinstance(value, bool):
        return value
    advice = "Test it with `if`"
    if _parts(value):
        advice = "Name one of them after a dot"
    elif isinstance(value, list | tuple):
        advice = "Go through it with `for`"
    raise TemplateError(f"{name} cannot be used as text, as it is {_kind(value)}. {advice}")


def _countable(value: object, name: str) -> object:
    if isinstance(value, Sized) and not isinstance(value, LoopContext):
        return value
    raise TemplateError(f"{name} is {_kind(value)}, so it is not iterable and has no length")


def _parts(value: object) -> tuple[str, ...]:
    if isinstance(value, LoopContext):
        return _LOOP_PARTS
    return tuple(value) if isinstance(value, Mapping) else ()


def _kind(value: object) -> str:
    if parts := _parts(value):
        return f"a group of values ({', '.join(parts)})"
    if value is None:
        return "a value that this battle does not have"
    kinds = {bool: "a yes or no", str: "text", int: "a number", float: "a number"}
    return kinds.get(type(value), "a list" if isinstance(value, list | tuple) else "not a value")
