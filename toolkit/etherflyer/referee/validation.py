"""The one validation of a battle, which every command and the API share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.files.battle import reader
from etherflyer.files.reading import read_text


def parse_battle(text: str | Mapping[str, Any], source: str = "battle") -> Battle:
    """The battle in TOML text, or in its tables. `source` is what messages call the file."""
    return reader.assembled(text, source)


def read_battle(path: str | Path) -> Battle:
    return parse_battle(read_text(Path(path)), str(path))
