"""From TOML text to checked tables, or to one error that lists every mistake in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from etherflyer.battle.model import FORMAT
from etherflyer.errors import InputError
from etherflyer.files.toml import problems
from etherflyer.files.toml.keys import Entry
from etherflyer.files.toml.positions import Where, as_meant, fold_key, key_lines
from etherflyer.files.toml.problems import MOST_SHOWN, Problem, sentence, table_at
from etherflyer.files.toml.syntax import parse_toml
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted

MOST_OF = {
    ("ship",): (limits.SHIPS, "ships"),
    ("turn",): (limits.TURNS, "turns"),
    ("turn", "order"): (limits.SHIPS, "orders in a turn"),
    ("objective",): (limits.OBJECTIVES, "objectives"),
    ("objective", "ships"): (limits.SHIPS, "ships"),
    ("side",): (limits.SIDES, "sides"),
    ("balance", "side"): (limits.SIDES, "sides"),
}

File = TypeVar("File", bound=Entry)


class Reading:
    """One file on its way to being a `model`, and the mistakes found in it so far."""

    def __init__(self, model: type[Entry], source: str, contents: str | Mapping[str, Any]) -> None:
        self.model, self.source = model, source
        self.text = as_meant(contents.removeprefix("\ufeff")) if isinstance(contents, str) else ""
        self.data: dict[str, Any] = {}
        self.faulty: list[Where] = []
        self.misspelt: set[Where] = set()
        data, self.problems = parse_toml(self.text)
        if data is None:
            raise self.refusal()
        data = data if isinstance(contents, str) else dict(contents)
        version = next((value for key, value in data.items() if str(key).lower() == "format"), None)
        if isinstance(version, int | float) and FORMAT < version < 1e9:
            raise InputError(
                f"{source}: this file is format {version:g}, and this etherflyer reads up to "
                f"format {FORMAT}. Install a newer etherflyer."
            )
        self.data = self._folded(data, (), ())

    def _folded(self, value: Any, where: Where, path: tuple[str, ...]) -> Any:
        """A copy with its keys in their usual spelling. A list past its limit is refused here."""
        if isinstance(value, list) and isinstance(where[-1], str):
            most, things = MOST_OF.get(path, (limits.SHIPS, "values"))
            if len(value) > most:
                text = f"{len(value):,} {things} is above the limit of {most:,}."
                raise InputError(sentence(Problem(where, text), self.model, self.source, {}))
            return [self._folded(item, (*where, number), path) for number, item in enumerate(value)]
        if not isinstance(value, dict) or not table_at(self.model, path):
            return value
        table = {}
        for spelling, item in value.items():
            key = fold_key(str(spelling), path)
            if key in table:
                text = f"this is given twice, once as {quoted(spelling)}. Spell it one way."
                self.problems.append(Problem((*where, key), text))
            nested = isinstance(item, dict | list)
            table[key] = self._folded(item, (*where, key), (*path, key)) if nested else item
        return table

    def validated(self, model: type[File], data: dict[str, Any]) -> File | None:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            errors = error.errors(include_url=False, include_input=False)[: 2 * MOST_SHOWN]
        self.faulty = [each["loc"] for each in errors]
        strays = (each["loc"] for each in errors if each["type"] == "extra_forbidden")
        self.misspelt = {
            (*at[:-1], key) for at in strays if (key := problems.key_meant(self.model, at))
        }
        # A key that is misspelt, or on a bad line, is not reported as missing too.
        told = self.misspelt | self.unread()
        self.problems.extend(
            Problem(each["loc"], problems.explain(self.model, each))
            for each in errors
            if each["type"] != "missing" or each["loc"] not in told
        )
        return None

    def unread(self) -> set[Where]:
        """The keys on lines that were not TOML."""
        numbers = {problem.line for problem in self.problems if problem.line}
        lines = key_lines(self.text) if numbers else {}
        return {where for where, number in lines.items() if number in numbers}

    def refusal(self) -> InputError:
        return InputError(*self.sentences(self.problems))

    def sentences(self, found: Sequence[Problem]) -> list[str]:
        """Problems with their places, from the top of the file down."""
        lines = key_lines(self.text) if any(each.where for each in found) else {}
        shown = [
            each._replace(line=each.line or problems.line_of(each.where, lines))
            for each in found[:MOST_SHOWN]
        ]
        shown.sort(key=lambda problem: problem.line or 0)
        sentences = [sentence(problem, self.model, self.source, self.data) for problem in shown]
        if len(found) > MOST_SHOWN:
            sentences.append(f"{self.source}: there are more mistakes than these {MOST_SHOWN}.")
        return sentences


def parse_file(
    text: str,
    source: str,
    model: type[File],
    check: Callable[[File], Iterable[Problem]] = lambda file: (),
) -> File:
    """A recipe or a list of designs, which `check` looks over once its keys are sound."""
    if len(text) > limits.RECIPE_CHARACTERS:
        raise InputError(
            f"{source}: longer than the limit of {limits.RECIPE_CHARACTERS:,} characters."
        )
    reading = Reading(model, source, text)
    if reading.data.pop("format", 1) not in (1, "1"):
        raise InputError(f"{source}: this etherflyer reads only `format = 1` in such a file.")
    if (file := reading.validated(model, reading.data)) and not reading.problems:
        reading.problems += check(file)
    if file is None or reading.problems:
        raise reading.refusal()
    return file
