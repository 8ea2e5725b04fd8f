"""Changing a player's TOML where it stands. The rest keeps its bytes, and no comment goes.

A TOML library would write the file afresh, regrouping tables and parting comments from their lines.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from etherflyer.files.toml.positions import Statement, Where, as_meant, comments, statements

Tables = Mapping[str, Any]
# Writes keys and their values, a line each.
Writer = Callable[[Tables], str]


def revised(
    text: str,
    before: Tables,
    after: Tables,
    write: Writer,
    restated: Collection[tuple[str, str]] = (),
) -> str:
    """The text that reads as `before`, changed to read as `after`.

    `restated` has the keys, each after the name of its list of tables, that are to be written even
    where they have not changed.
    """
    page = _Revision(text, write)
    for name in {**before, **after}:
        old, new = before.get(name), after.get(name)
        again = [key for owner, key in restated if owner == name]
        if old == new and not again:
            continue
        if not _has_tables(old) and not _has_tables(new):
            page.set((), name, new)
        elif (name,) in page.keys:
            page.set_inline(name, new)
        elif isinstance(old or new, list):
            page.revise_list(name, old or [], new or [], again)
        elif old and new and not any(map(_has_tables, new.values())):
            page.revise_table((name,), old, new, again)
        else:
            page.replace_table(name, new)
    return page.text()


def _has_tables(value: object) -> bool:
    return any(isinstance(each, dict) for each in (value if isinstance(value, list) else [value]))


def _identity(table: Tables) -> str:
    return repr(table.get("id") or table.get("name") or sorted(table.items()))


class _Revision:
    def __init__(self, text: str, write: Writer) -> None:
        self.saved, self.meant, self.write = text, as_meant(text), write
        self.statements = list(statements(self.meant))
        self.keys = {each.where: each for each in self.statements if not each.is_heading}
        # Under the opening remarks, if they stand apart.
        self.top = remarks.end() if (remarks := re.match(r"(?:#.*\n)+\r?\n", self.meant)) else 0
        self.edits: list[tuple[int, int, str]] = []

    def revise_list(
        self, name: str, old: Sequence[Tables], new: Sequence[Tables], again: Sequence[str]
    ) -> None:
        was, now = list(map(_identity, old)), list(map(_identity, new))
        matcher = SequenceMatcher(None, was, now, autojunk=False)
        for _, start, end, new_start, new_end in matcher.get_opcodes():
            paired = min(end - start, new_end - new_start)
            for n in range(paired):
                self.revise_table((name, start + n), old[start + n], new[new_start + n], again)
            for number in range(start + paired, end):
                self._remove(self._inside((name, number)))
            for table in new[new_start + paired : new_end]:
                self._add_to_list(name, end, table)

    def revise_table(self, where: Where, old: Tables, new: Tables, again: Sequence[str]) -> None:
        for key in {**old, **new}:
            if key in again or old.get(key) != new.get(key):
                self.set(where, key, new.get(key))

    def replace_table(self, name: str, new: Tables | None) -> None:
        old = self._inside((name,))
        self._remove(old)
        if new:
            self._put(self._end_of_set_up(), self._block(name, new, "[{}]"))

    def set(self, table: Where, key: str, value: object) -> None:
        line = self.write({key: value})
        if (found := self.keys.get((*table, key))) and value is None:
            self._remove([found])
        elif found:
            whole = self.meant[found.start : found.end]
            lead = whole[: whole.index(found.spelling)] + found.spelling
            notes = comments(whole)
            above = "".join(f"{note.strip()}\n" for note in notes[:-1])
            line = f"{above}{lead}{line[len(key) : -1]}{''.join(notes[-1:])}\n"
            self.edits.append((found.start, found.end, line))
        elif value is not None:
            own = [one for one in self.statements if one.where[: len(table)] == table]
            own = own if table else self.statements[: self._first_heading()]
            self._put(own[-1].end if own else self.top, line)

    def set_inline(self, name: str, value: object) -> None:
        """Tables in braces are written again whole, under their comments."""
        self._remove([found := self.keys[name,]])
        if value:
            self._put(found.end, f"{name} = {self._inline(value)}\n")

    def text(self) -> str:
        newline = next((end for end in ("\r\n", "\r") if end in self.saved), "\n")
        text, done = "", 0
        # At one place, keys go before the headings of new tables, which start with an empty line.
        for start, end, new in sorted(self.edits, key=lambda e: (*e[:2], e[2].startswith("\n"))):
            text += self.saved[done:start]
            text += newline * bool(text and text[-1] not in "\r\n") + new.replace("\n", newline)
            done = max(done, end)
        return text + self.saved[done:]

    def _inline(self, value: Any) -> str:
        if isinstance(value, dict):
            pairs = (f"{key} = {self._inline(part)}" for key, part in value.items())
            return f"{{ {', '.join(pairs)} }}"
        if _has_tables(value):
            return "[\n" + "".join(f"    {self._inline(each)},\n" for each in value) + "]"
        return self.write({"": value}).removeprefix(" = ")[:-1]

    def _block(self, name: str, table: Tables, heading: str = "[[{}]]") -> str:
        lists = {key: value for key, value in table.items() if _has_tables(value)}
        keys = self.write({key: value for key, value in table.items() if key not in lists})
        inner = (self._block(f"{name}.{key}", each) for key in lists for each in lists[key])
        return f"\n{heading.format(name)}\n{keys}{''.join(inner)}"

    def _add_to_list(self, name: str, number: int, table: Tables) -> None:
        if not (first := self._inside((name, 0))):
            self._put(self._end_of_set_up(), self._block(name, table))
            return
        # To TOML, [[ship]] would not continue a list that the player began as [[Ship]].
        block = self._block(first[0].spelling, table)
        earlier = self.statements[: self.statements.index(first[0])]
        above = self._inside((name, number - 1)) if number else earlier
        self._put(above[-1].end if above else self.top, block)

    def _first_heading(self) -> int | None:
        return next((n for n, each in enumerate(self.statements) if each.is_heading), None)

    def _end_of_set_up(self) -> int:
        """Players add their turns at the end of the file, so new tables go above those."""
        end = 0
        for each in self.statements:
            if each.is_heading and each.where[0] in ("turn", "unfinished", "log"):
                break
            end = each.end
        return end

    def _inside(self, table: Where) -> list[Statement]:
        return [each for each in self.statements if each.where[: len(table)] == table]

    def _remove(self, gone: Iterable[Statement]) -> None:
        for each in gone:
            kept = "".join(
                f"{note.strip()}\n" for note in comments(self.meant[each.start : each.end])
            )
            gap = re.search(r"(?<=\n)\r?\n\Z", self.meant[max(0, each.start - 3) : each.start])
            spare = len(gap[0]) if gap and each.is_heading and not kept else 0
            self.edits.append((each.start - spare, each.end, kept))

    def _put(self, position: int, lines: str) -> None:
        self.edits.append((position, position, lines))
