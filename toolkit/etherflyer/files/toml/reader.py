"""Reading the generator's TOML files, with mistakes put as they are for a battle file."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError
from pydantic_core import ErrorDetails

from etherflyer.battle.model import FORMAT
from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.files.toml.positions import key_lines
from etherflyer.files.toml.problems import MOST_SHOWN, Problem, refusal
from etherflyer.files.toml.syntax import parse_toml
from etherflyer.words.suggest import did_you_mean

LONGEST_FILE = 200_000
LONGEST_LIST = 100


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


File = TypeVar("File", bound=Entry)
Reader = Callable[[object], Any]


def read_by(reader: Reader) -> PlainValidator:
    return PlainValidator(lambda value: reader(value))


def whole(least: int, most: int) -> Reader:
    return partial(values.whole, least=least, most=most)


def number(least: float, most: float) -> Reader:
    return partial(values.number, least=least, most=most)


def several(reader: Reader) -> Reader:
    """Reads a list of values, or one value as a list of one."""

    def read(value: object) -> tuple[Any, ...]:
        items = value if isinstance(value, list) else [value]
        if not 0 < len(items) <= LONGEST_LIST:
            raise InputError(f"give from 1 to {LONGEST_LIST} values.")
        return tuple(map(reader, items))

    return read


def pair(reader: Reader) -> Reader:
    def read(value: object) -> tuple[Any, Any]:
        if not isinstance(value, list) or len(value) != 2:
            raise InputError("give two values in square brackets, with a comma between them.")
        return reader(value[0]), reader(value[1])

    return read


def span(reader: Reader) -> Reader:
    """Reads [least, most], or one value that stands for both."""

    def read(value: object) -> tuple[Any, Any]:
        least, most = pair(reader)(value if isinstance(value, list) else [value, value])
        if least > most:
            raise InputError("put the smaller number first.")
        return least, most

    return read


def _label(value: object) -> str:
    if not (text := " ".join(values.words(value, 100).split())):
        raise InputError("this may not be empty.")
    return text


Label = Annotated[str, read_by(_label)]
Labels = Annotated[tuple[str, ...], read_by(several(_label))]
Flag = Annotated[bool, read_by(values.flag)]


def parse_file(
    text: str,
    source: str,
    tables: Mapping[str, type[Entry]],
    model: type[File],
    check: Callable[[File], Iterable[Problem]] = lambda file: (),
) -> File:
    """A checked file, or one error with every mistake. `tables` has the model of each heading."""
    if len(text) > LONGEST_FILE:
        raise InputError(f"{source}: longer than the limit of {LONGEST_FILE:,} characters.")
    data, problems = parse_toml(text)
    if data is not None:
        if data.pop("format", FORMAT) != FORMAT:
            raise InputError(f"{source}: this etherflyer reads only `format = {FORMAT}`.")
        try:
            file = model.model_validate(data)
        except ValidationError as error:
            found = error.errors()[: MOST_SHOWN + 1]
            problems += [Problem(each["loc"], _explain(each, tables, model)) for each in found]
        else:
            if not (problems := problems or list(check(file))):
                return file
    raise refusal(problems, source, data or {}, key_lines(text))


def _explain(error: ErrorDetails, tables: Mapping[str, type[Entry]], top: type[Entry]) -> str:
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "missing":
            return "this is missing."
        case "extra_forbidden":
            *path, key = error["loc"]
            model = next((tables[str(part)] for part in reversed(path) if part in tables), top)
            keys = [field.alias or name for name, field in model.model_fields.items()]
            return f"unknown key. {did_you_mean(str(key), keys)}"
    return "this should be a heading with keys under it. Check whether it needs [ ] or [[ ]]."
