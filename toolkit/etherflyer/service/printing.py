"""Briefings, game aids and pictures."""

from pathlib import Path

from etherflyer.battle import briefing
from etherflyer.battle.model import Battle
from etherflyer.files.templates import read_templates


def briefing_markdown(
    battle: Battle, templates: Path | None = None, *, map_file: str | None = None
) -> str:
    """The briefing as Markdown, in the wording of a folder of templates if one is given."""
    return briefing.as_markdown(battle, read_templates(templates), map_file)
