"""The kinds of key in our TOML files: how each is read, and how an editor describes it."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, ConfigDict, PlainValidator, WithJsonSchema

from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.files.values import parse_class
from etherflyer.rules.vessels import CLASS_NUMBERS, NUMERALS
from etherflyer.words.suggest import choose

LONGEST_LIST = 100
_FIGURES = "^ *[-+]?[0-9.,]+ *$"


class Entry(BaseModel):
    """A table of keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def described(cls) -> dict[str, str]:
        return {key.alias or name: key.description or "" for name, key in cls.model_fields.items()}


@cache
def tables_of(model: type[Entry]) -> dict[tuple[str, ...], type[Entry]]:
    """The table that each path of keys leads to. `*` stands for a name of the player's choosing."""
    found: dict[tuple[str, ...], type[Entry]] = {(): model}
    for name, key in model.model_fields.items():
        head = (key.alias or name, *["*"] * (get_origin(key.annotation) is dict))
        for inner in (key.annotation, *get_args(key.annotation)):
            if isinstance(inner, type) and issubclass(inner, Entry):
                found |= {(*head, *path): table for path, table in tables_of(inner).items()}
    return found


class Read:
    """Marks a key's type with the function that reads it, and its shape in the JSON Schema."""

    def __init__(self, read: Callable[[Any], Any], **shape: object) -> None:
        self.read = read
        validator = PlainValidator(lambda value: read(value))
        self.__get_pydantic_core_schema__ = validator.__get_pydantic_core_schema__
        self.__get_pydantic_json_schema__ = WithJsonSchema(shape).__get_pydantic_json_schema__


def any_case(pattern: str) -> str:
    """A JSON Schema's pattern for all of a text, which has no flag for letter case."""
    return f"^ *({re.sub('[a-z]', lambda one: f'[{one[0].upper()}{one[0]}]', pattern)}) *$"


def spelt(pattern: str) -> dict[str, str]:
    return {"type": "string", "pattern": any_case(pattern)}


def whole(least: int, most: int) -> Read:
    reader = partial(values.whole, least=least, most=most)
    return Read(reader, type=["integer", "string"], pattern=_FIGURES, minimum=least, maximum=most)


def number(least: float, most: float) -> Read:
    reader = partial(values.number, least=least, most=most)
    return Read(reader, type=["number", "string"], pattern=_FIGURES, minimum=least, maximum=most)


def one_of(choices: Sequence[str]) -> Read:
    return Read(
        lambda value: choose(values.name(value), choices, "choice"),
        anyOf=[{"enum": list(choices)}, spelt("|".join(choices))],
    )


def several(each: Read) -> Read:
    """Reads a list of values, or one value as a list of one."""

    def read(value: object) -> tuple[Any, ...]:
        items = value if isinstance(value, list) else [value]
        if not 0 < len(items) <= LONGEST_LIST:
            raise InputError(f"give from 1 to {LONGEST_LIST} values.")
        return tuple(map(each.read, items))

    return Read(read)


def pair(each: Read) -> Read:
    def read(value: object) -> tuple[Any, Any]:
        if not isinstance(value, list) or len(value) != 2:
            raise InputError("give two values in square brackets, with a comma between them.")
        return each.read(value[0]), each.read(value[1])

    return Read(read)


def span(each: Read) -> Read:
    """Reads [least, most], or one value that stands for both."""

    def read(value: object) -> tuple[Any, Any]:
        least, most = pair(each).read(value if isinstance(value, list) else [value, value])
        if least > most:
            raise InputError("put the smaller number first.")
        return least, most

    return Read(read)


def _label(value: object) -> str:
    if not (text := " ".join(values.words(value, 100).split())):
        raise InputError("this may not be empty.")
    return text


LABEL = Read(_label)
_ORDINAL = "[1-5](st|nd|rd|th)|first|second|third|fourth|fifth"
_CLASS_SPELT = spelt(
    f"(class|cl[.]?)?[ -]*(i{{1,3}}|iv|v|[1-5]([.,]0+)?|{_ORDINAL})[ -]*(class|rate)?[.]?"
)
CLASS = Read(parse_class, anyOf=[{"enum": [*NUMERALS, *CLASS_NUMBERS]}, _CLASS_SPELT])
_FLAG_SPELT = spelt("|".join(sorted(values.YES | values.NO)).replace(".", "[.]"))
Flag = Annotated[bool, Read(values.flag, anyOf=[{"enum": [True, False, 0, 1]}, _FLAG_SPELT])]
Label = Annotated[str, LABEL]
Labels = Annotated[tuple[str, ...], several(LABEL)]
