"""Adding dice and orders to a player's file, leaving its comments and layout as they are.

Whole lines are put in beside the ones that they belong with. tomlkit would regroup tables and part
comments from what they describe, so it is used only inside a value written in braces.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from etherflyer.battle.model import Battle, Order
from etherflyer.errors import InputError
from etherflyer.files.battle.reader import assembled
from etherflyer.files.battle.writer import given, keys_text, orders_text, turn_heading
from etherflyer.files.toml.positions import Statement, Where, fold_key, path_of, statements
from etherflyer.words.quoting import quoted


def with_dice(text: str, battle: Battle) -> str:
    """The text with the `hits`, `captured` and `dice_seed` that the battle has and it lacks."""
    written, page = assembled(text), _Page(text)
    for where, dice in _missing_dice(written, battle):
        if where in page.ends:
            page.insert(where, keys_text(dice))
        else:
            page.in_braces(where).update(dice)
    if written.dice_seed is None and battle.dice_seed is not None:
        page.insert((), keys_text({"dice_seed": battle.dice_seed}))
    return page.edited()


def with_orders(text: str, turn_number: int, orders: Iterable[Order]) -> str:
    """The text with orders added to a turn, counted from 1. Turns are started as needed."""
    turns, page, orders = assembled(text).turns, _Page(text), tuple(orders)
    if turn_number > len(turns):
        page.add_turns(range(len(turns) + 1, turn_number + 1), orders)
    elif orders:
        ordered = {order.ship for order in turns[turn_number - 1].orders}
        if twice := [quoted(order.ship) for order in orders if order.ship in ordered]:
            raise InputError(f"Turn {turn_number} already has orders for {', '.join(twice)}.")
        page.add_orders(("turn", turn_number - 1), orders)
    edited = page.edited()
    assembled(edited, "with these orders")  # never hand back a file that cannot be opened
    return edited


def _missing_dice(written: Battle, rolled: Battle) -> Iterator[tuple[Where, dict[str, Any]]]:
    for turn_number, (turn, played) in enumerate(zip(written.turns, rolled.turns, strict=False)):
        results = {order.ship: given(order) for order in played.orders}
        for number, order in enumerate(turn.orders):
            result = results.get(order.ship, {})
            keys = [key for key in ("hits", "captured") if getattr(order, key) is None]
            if dice := {key: result[key] for key in keys if key in result}:
                yield ("turn", turn_number, "order", number), dice


class _Page:
    """A text, and the changes waiting to be made to it."""

    def __init__(self, text: str) -> None:
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.text = text if text.endswith("\n") else text + self.newline
        self.original = text
        # The last statement of each table that has a heading, the tables inside it included.
        self.ends: dict[Where, Statement] = {}
        self.values: dict[Where, Statement] = {}
        self.insertions: list[tuple[int, int, str]] = []
        self.reopened: dict[Statement, Any] = {}
        self.headings: dict[tuple[str, ...], str] = {}
        table: Where = ()
        for statement in statements(self.text):
            if statement.is_heading:
                table = statement.where
                self.headings[path_of(table)] = statement.spelling
            else:
                self.values[statement.where] = statement
            self.ends |= {table[:depth]: statement for depth in range(bool(table), len(table) + 1)}

    def insert(self, table: Where, lines: str) -> None:
        """Add lines at the end of a table, indented like its last."""
        if last := self.ends.get(table):
            head = self.text[last.start : last.end]
            indent = head[: len(head) - len(head.lstrip(" \t"))]
            self._insert_at(last.end, re.sub(r"(?m)^(?=.)", indent, lines))
        else:
            # A file with no keys at the top: go under its opening remarks, if they stand apart.
            remarks = re.match(r"\ufeff?(?:(?:#.*\n)+\r?\n)?", self.text)
            self._insert_at(remarks.end() if remarks else 0, lines + "\n")

    def add_orders(self, turn: Where, orders: tuple[Order, ...]) -> None:
        if turn in self.ends and (*turn, "order") not in self.values:
            self.insert(turn, "\n" + orders_text(orders))
            return
        if turn not in self.ends and _key(self.in_braces(turn), "order") is None:
            self.in_braces(turn)["order"] = []
        self.in_braces((*turn, "order")).extend(given(order) for order in orders)

    def add_turns(self, numbers: range, orders: tuple[Order, ...]) -> None:
        if ("turn",) in self.values:
            last = {"order": [given(order) for order in orders]}
            self.in_braces(("turn",)).extend([*({} for _ in numbers[1:]), last])
        else:
            headings = "".join("\n" + turn_heading(number) for number in numbers)
            self._insert_at(len(self.text), headings + orders_text(orders))

    def in_braces(self, where: Where) -> Any:
        """A table or list that is written as a value, opened for editing."""
        import tomlkit

        depth = next(depth for depth in range(len(where), 0, -1) if where[:depth] in self.values)
        statement = self.values[where[:depth]]
        if statement not in self.reopened:
            self.reopened[statement] = tomlkit.parse(self.text[statement.start : statement.end])
        found = self.reopened[statement]
        for part in where[depth - 1 :]:
            found = found[part if isinstance(part, int) else _key(found, part)]
        return found

    def edited(self) -> str:
        changes = [(at.start, at.end, value.as_string()) for at, value in self.reopened.items()]
        pieces, done = [], 0
        for start, end, new in sorted(changes + self.insertions):
            pieces += [self.text[done:start], new]
            done = end
        return "".join(pieces) + self.text[done:] if pieces else self.original

    def _insert_at(self, position: int, lines: str) -> None:
        # To TOML, [[turn]] would not continue a list that the player began as [[Turn]].
        turn = self.headings.get(("turn",), "turn")
        order = self.headings.get(("turn", "order"), f"{turn}.order")
        lines = re.sub(
            r"(?m)^([ \t]*\[\[)turn(\.order)?(?=\]\])",
            lambda heading: heading[1] + (order if heading[2] else turn),
            lines,
        )
        self.insertions.append((position, position, lines.replace("\n", self.newline)))


def _key(table: Any, key: str) -> str | None:
    """A key as the player spelt it."""
    return next((spelling for spelling in table if fold_key(spelling) == key), None)
