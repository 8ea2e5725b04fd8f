"""What a service function gives back: a result that is told in words, or as JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol

from etherflyer.words.figures import Listing

Told = Sequence[str | Listing]


class Result(Protocol):
    def told(self) -> Told: ...

    def data(self) -> dict[str, Any]: ...


def as_data(value: Any, places: int | None = None) -> Any:
    """Typed values as JSON's. A field is a key, and a tuple's `class_` is `class`."""
    if isinstance(value, float) and math.isnan(value):
        return None  # not measured
    if isinstance(value, float | Fraction):
        # Adding 0 turns -0.0 into 0.0.
        return float(value) if places is None else round(float(value), places) + 0
    if is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in fields(value) if each.repr}
    elif hasattr(value, "_asdict"):
        value = {name.removesuffix("_"): part for name, part in value._asdict().items()}
    if isinstance(value, Mapping):
        return {key: as_data(part, places) for key, part in value.items()}
    if isinstance(value, tuple | list | range):
        return [as_data(part, places) for part in value]
    return str(value) if isinstance(value, Path) else value
