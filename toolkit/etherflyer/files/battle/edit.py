"""Adding dice and orders to a player's file. Text is only ever put in, beside what it belongs with.

A TOML library would write the file afresh, regrouping tables and parting comments from their lines.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from etherflyer.battle.model import Battle, Order, Turn
from etherflyer.errors import InputError
from etherflyer.files.battle.reader import assembled
from etherflyer.files.battle.writer import given, keys_text, orders_text, turn_heading
from etherflyer.files.toml.positions import (
    Brackets,
    Statement,
    Where,
    as_meant,
    brackets,
    path_of,
    statements,
)


def with_additions(text: str, written: Battle, battle: Battle) -> str:
    """The text of `written`, with the turns, orders, results and seed that `battle` adds to it."""
    page = _Page(text)
    if written.dice_seed != battle.dice_seed:
        page.add_keys((), {"dice_seed": battle.dice_seed})
    for number, (old, new) in enumerate(zip(written.turns, battle.turns, strict=False)):
        _add_to_turn(page, ("turn", number), old, new)
    page.add_turns(len(written.turns), battle.turns[len(written.turns) :])
    edited = page.edited()
    if assembled(edited, "with these additions") != battle:
        raise InputError("This cannot be added without changing what is there already.")
    return edited


def _add_to_turn(page: "_Page", turn: Where, old: Turn, new: Turn) -> None:
    places = {order.ship: place for place, order in enumerate(old.orders)}
    waiting: list[Order] = []
    for order in new.orders:
        if (place := places.get(order.ship)) is None:
            waiting.append(order)
            continue
        page.add_orders_before((*turn, "order", place), waiting)
        had, waiting = given(old.orders[place]), []
        page.add_keys(
            (*turn, "order", place), {k: v for k, v in given(order).items() if k not in had}
        )
    page.add_orders(turn, waiting)


def _inline(keys: Mapping[str, Any]) -> str:
    """Keys as they stand in braces. A long plot may still run over several lines."""
    return ", ".join(keys_text({key: value})[:-1] for key, value in keys.items())


def _in_braces(orders: Iterable[Order]) -> list[str]:
    return [f"{{ {_inline(given(order))} }}" for order in orders]


class _Page:
    """A text, and what is waiting to be put into it."""

    def __init__(self, text: str) -> None:
        self.as_saved, self.text = text, as_meant(text)
        self.newline = next((end for end in ("\r\n", "\r") if end in text), "\n")
        self.insertions: list[tuple[int, str]] = []
        # The last statement of each table that has a heading, the tables inside it included.
        self.ends: dict[Where, Statement] = {}
        self.above: dict[Where, Statement] = {}  # the statement before each heading
        self.values: list[Statement] = []
        self.headings: dict[tuple[str, ...], str] = {}
        table: Where = ()
        for statement in statements(self.text):
            if statement.is_heading:
                if table in self.ends:
                    self.above[statement.where] = self.ends[table]
                table = statement.where
                self.headings[path_of(table)] = statement.spelling
            elif path_of(statement.where) in (("turn",), ("turn", "order")):
                self.values.append(statement)
            self.ends |= {table[:depth]: statement for depth in range(bool(table), len(table) + 1)}

    @cached_property
    def brackets(self) -> dict[Where, Brackets]:
        return {k: v for value in self.values for k, v in brackets(self.text, value).items()}

    def add_keys(self, table: Where, keys: Mapping[str, Any]) -> None:
        if not keys:
            return
        if table in self.brackets:
            self._extend(table, [_inline(keys)])
        elif table in self.ends:
            self._put_after(self.ends[table], keys_text(keys))
        else:
            # A file with no keys at the top: go under its opening remarks, if they stand apart.
            remarks = re.match(r"\ufeff?(?:(?:#.*\n)+\r?\n)?", self.text)
            self._put(remarks.end() if remarks else 0, keys_text(keys) + "\n")

    def add_orders_before(self, order: Where, orders: Sequence[Order]) -> None:
        if orders and order in self.brackets:
            self._put(self.brackets[order].start, ", ".join(_in_braces(orders)) + ", ")
        elif orders:
            self._put_after(self.above[order], "\n" + orders_text(orders))

    def add_orders(self, turn: Where, orders: Sequence[Order]) -> None:
        if orders and (*turn, "order") in self.brackets:
            self._extend((*turn, "order"), _in_braces(orders))
        elif orders and turn in self.brackets:
            self._extend(turn, [f"order = [{', '.join(_in_braces(orders))}]"])
        elif orders:
            self._put_after(self.ends[turn], "\n" + orders_text(orders))

    def add_turns(self, played: int, turns: Sequence[Turn]) -> None:
        if turns and ("turn",) in self.brackets:
            lists = (", ".join(_in_braces(turn.orders)) for turn in turns)
            self._extend(("turn",), [f"{{ order = [{orders}] }}" for orders in lists])
            return
        for number, turn in enumerate(turns, played + 1):
            self._put_lines(len(self.text), "\n" + turn_heading(number) + orders_text(turn.orders))

    def edited(self) -> str:
        pieces, done = [], 0
        for position, new in sorted(self.insertions, key=lambda insertion: insertion[0]):
            pieces += [self.as_saved[done:position], new.replace("\n", self.newline)]
            done = position
        return "".join(pieces) + self.as_saved[done:]

    def _extend(self, where: Where, items: list[str]) -> None:
        """Add to what stands in brackets: on lines of their own, if the bracket closes on one."""
        _, last, close = self.brackets[where]
        comma = "" if self.text[last - 1] in "[{," else ","
        if line := self.text.rfind("\n", last, close) + 1:
            self._put(last, comma)
            self._put(line, "".join(f"{self.text[line:close]}  {item},\n" for item in items))
        else:
            self._put(last, f"{comma} {', '.join(items)}")

    def _put_after(self, statement: Statement, lines: str) -> None:
        """Add lines under a statement, indented like it."""
        head = self.text[statement.start : statement.end]
        indent = head[: len(head) - len(head.lstrip(" \t"))]
        self._put_lines(statement.end, re.sub(r"(?m)^(?=.)", indent, lines))

    def _put_lines(self, position: int, lines: str) -> None:
        # To TOML, [[turn]] would not continue a list that the player began as [[Turn]].
        turn = self.headings.get(("turn",), "turn")
        order = self.headings.get(("turn", "order"), f"{turn}.order")
        lines = re.sub(
            r"(?m)^([ \t]*\[\[)turn(\.order)?(?=\]\])",
            lambda heading: heading[1] + (order if heading[2] else turn),
            lines,
        )
        if self.text[position - 1] != "\n" and (position, "\n") not in self.insertions:
            self._put(position, "\n")
        self._put(position, lines)

    def _put(self, position: int, new: str) -> None:
        self.insertions.append((position, new))
