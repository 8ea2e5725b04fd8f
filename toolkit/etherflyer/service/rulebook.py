"""The rules to be read on a screen: the quick reference's words, and the manual's."""

import html
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from markdown_it import MarkdownIt
from markdown_it.token import Token

from etherflyer.battle.model import Battle
from etherflyer.battle.rule_wording import change_of, rule_changes, rule_notes
from etherflyer.printing.aids.reference import reference_wording
from etherflyer.printing.job import prepare
from etherflyer.printing.options import PrintOptions
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import NUMERALS
from etherflyer.service.viewing import opening_of

# The numbered rules that each figure belongs to.
RULES_OF = {
    "classes": (1,),
    "civilian_fraction": (2,),
    "base_mm": (4,),
    "acceleration": (5, 6),
    "range": (14,),
    "arc": (15,),
    "end_on_fraction": (15,),
    "hit_on": (16,),
    "reroll": (16,),
    "damage_bands": (17,),
    "round_down": (17,),
    "boarding_reach": (20, 21),
    "boarding_bonus": (21,),
    "notes": (),
}
_GROUND = {
    "rock": {11: "A rock is in the way as a base is.", 14: "No shot may pass through a rock."},
    "cloud": {15: "A shot that meets a cloud then has its dice halved, rounding down."},
    "fort": {5: "A fort never moves.", 15: "A fort has no front or rear arc."},
}


@dataclass(frozen=True)
class Rulebook:
    rules: HouseRules
    changes: list[str]
    notes: list[str]
    classes: dict[str, list[tuple[int, int]]]  # each value, beside the article's
    brief: dict[str, tuple[str, tuple[str, ...]]]  # each part's heading and paragraphs
    html: str  # of our own manual, with an id for each rule
    expansion: str  # the same, of house rules and terrain


def rulebook(of: Battle | HouseRules) -> Rulebook:
    battle, rules = (opening_of(of), of.rules) if isinstance(of, Battle) else (None, of)
    job = prepare(battle, PrintOptions(rules=rules), "reference")
    marks = list(_marks(job.battle))
    rows = zip(NUMERALS, rules.classes, STANDARD_RULES.classes, strict=True)
    return Rulebook(
        rules,
        rule_changes(rules) + [text for _, lead, text in marks if lead == "Terrain"],
        rule_notes(rules),
        {name: [*zip(own, usual, strict=True)] for name, own, usual in rows},
        reference_wording(job),
        _rendered(_without_commands(_page("rules")), marks),
        _rendered(_without_examples(_page("house-rules")), []),
    )


def _marks(battle: Battle) -> Iterator[tuple[int, str, str]]:
    """Each rule that is changed, by what, and how."""
    for key in battle.rules.changes:
        for text in change_of(key, battle.rules):
            yield from ((number, "House rule", text) for number in RULES_OF[key])
    present = {piece.kind for piece in battle.terrain} | {
        "fort" for one in battle.ships if one.fort
    }
    for kind, texts in _GROUND.items():
        yield from ((number, "Terrain", text) for number, text in texts.items() if kind in present)


def _page(name: str) -> str:
    """Without its title, its pictures or its links to other pages."""
    text = (files("etherflyer.manual") / f"{name}.md").read_text("utf-8").partition("\n")[2]
    return re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", re.sub(r"!\[[^]]*\]\([^)]+\)", "", text))


def _without_commands(text: str) -> str:
    return "".join(part for part in re.split(r"(?m)^(?=## )", text) if "```console" not in part)


def _without_examples(text: str) -> str:
    """Nor the lines that lead into them."""
    return re.sub(r"(?m)(?:^[^\n]+:\n\n)?^```(?s:.*?)^```\n", "", text)


def _rendered(text: str, marks: list[tuple[int, str, str]]) -> str:
    markdown = MarkdownIt("js-default")
    tokens, shown, rule = markdown.parse(re.sub(r"(?m)^##", "###", text)), list[Token](), ""
    heads: deque[str] = deque()
    for place, token in enumerate(tokens):
        if token.type == "table_open":
            heads.clear()
        elif token.type == "th_open":
            heads.append(tokens[place + 1].content)
        elif token.type == "td_open":  # a narrow screen has each cell's heading beside it
            token.attrSet("data-column", heads[0])
            heads.rotate(-1)
        elif token.type == "list_item_open" and tokens[place + 2].content.startswith("**Rul"):
            token.attrSet("id", f"rule-{(rule := token.info)}")
        elif token.type == "list_item_close":
            notes = (
                f'<p class="changed"><b>{lead}.</b> {html.escape(words)}</p>'
                for number, lead, words in marks
                if str(number) == rule
            )
            shown.append(Token("html_block", "", 0, content="".join(notes)))
            rule = ""
        token.attrs.pop("style", None)
        shown.append(token)
    return str(markdown.renderer.render(shown, markdown.options, {}))
