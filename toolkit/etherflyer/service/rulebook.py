"""The rules to be read on a screen: the quick reference's words, and the manual's."""

import re
from dataclasses import dataclass
from importlib.resources import files

from markdown_it import MarkdownIt

from etherflyer.printing.aids.reference import reference_wording
from etherflyer.printing.job import prepare
from etherflyer.printing.options import PrintOptions
from etherflyer.rules.house_rules import Values
from etherflyer.rules.vessels import CLASS_NUMBERS, class_values, numeral


@dataclass(frozen=True)
class Rulebook:
    classes: dict[str, Values]
    brief: dict[str, tuple[str, tuple[str, ...]]]  # each part's heading and paragraphs
    html: str  # of our own manual, with an id for each rule


def rulebook() -> Rulebook:
    classes = {numeral(number): class_values(number) for number in CLASS_NUMBERS}
    return Rulebook(
        classes, reference_wording(prepare(None, PrintOptions(), "reference")), _manual()
    )


def _manual() -> str:
    """Without its title, its links to other pages, or its sections about commands."""
    text = (files("etherflyer.manual") / "rules.md").read_text("utf-8").partition("\n")[2]
    kept = "".join(part for part in re.split(r"(?m)^(?=## )", text) if "```console" not in part)
    kept = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", kept).replace("\n## ", "\n### ")
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(kept)
    for place, token in enumerate(tokens):
        if token.type == "list_item_open" and tokens[place + 2].content.startswith("**Rul"):
            token.attrSet("id", f"rule-{token.info}")
        token.attrs.pop("style", None)
    return str(markdown.renderer.render(tokens, markdown.options, {}))
