"""The small print that marks a sheet's or a picture's figures as house rules."""

from collections.abc import Collection

from etherflyer.battle.rule_wording import changes_in_brief
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.style import Press, Type
from etherflyer.printing.canvas.typeset import paragraph
from etherflyer.rules.house_rules import HouseRules


def house_note(
    press: Press, width: float, rules: HouseRules, keys: Collection[str] = (), size: float = 8
) -> list[Drawing]:
    """One block, or none if the article's figures hold. With no `keys`, it tells of them all."""
    if not (changes := changes_in_brief(rules, keys)):
        return []
    note, lead = Drawing(press, width), "House rules (the article’s in brackets):"
    note.height = paragraph(note, 0, 0, width, changes, Type("italic", size), lead) + 1.5
    return [note]
