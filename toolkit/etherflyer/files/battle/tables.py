"""A Battle that was built in code, as the tables of a file, so that it is checked as a file is."""

from dataclasses import fields, is_dataclass
from typing import Any

from etherflyer.battle.model import Balance, Battle, Ship, Turn, Unfinished

KEYS = {
    (Battle, "ships"): "ship",
    (Battle, "side_notes"): "side",
    (Battle, "objectives"): "objective",
    (Battle, "turns"): "turn",
    (Ship, "class_number"): "class",
    (Turn, "orders"): "order",
    (Unfinished, "orders"): "order",
    (Balance, "sides"): "side",
}


def as_tables(value: Any) -> Any:
    """House rules are left out."""
    if is_dataclass(value) and not isinstance(value, type):
        parts = ((field, getattr(value, field.name)) for field in fields(value))
        return {
            KEYS.get((type(value), field.name), field.name): as_tables(part)
            for field, part in parts
            if field.name != "rules" and not (part is None and field.default is None)
        }
    return list(map(as_tables, value)) if isinstance(value, list | tuple) else plain_value(value)


def plain_value(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's."""
    return value.tolist() if hasattr(type(value), "tolist") else value
