"""House rules as a form has them, and the files that they are kept in."""

import tomllib
from typing import Any

from etherflyer.battle.rule_wording import rule_changes
from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.files.battle.reader import read_house_rules
from etherflyer.files.battle.writer import rules_blocks
from etherflyer.files.shelf import shelf, shipped
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import NUMERALS
from etherflyer.service.drafts import Draft, read_draft
from etherflyer.service.folder import Folder, beside, discreetly, version_of
from etherflyer.service.listing import names_of, sorts, stem_of
from etherflyer.service.rewriting import rules_table, with_rules
from etherflyer.words.figures import capital
from etherflyer.words.quoting import quoted

# Under headings, each key's label and what it means.
KEYS = {
    "Guns": {
        "range": ("Range", "In cm, or such as 12in."),
        "hit_on": ("Hit on", "The lowest face that hits."),
        "reroll": ("Roll hits again", "Whether a die that hits is rolled again."),
        "arc": ("Arcs", "The width of each end arc, in degrees."),
        "end_on_fraction": ("Dice end-on", "The part that fires into those arcs, such as 1/4."),
    },
    "Speed and damage": {
        "acceleration": ("Change of speed", "One number, or five for classes I to V."),
        "damage_bands": ("Damage bands", "The per cent of hull lost as each of three begins."),
        "round_down": ("Damage rounds down", "What is lost, or what remains."),
    },
    "Boarding and vessels": {
        "boarding_reach": ("Boarding reach", "The widest gap, in cm."),
        "boarding_bonus": ("Boarding bonus", "Added to the attacker’s die."),
        "civilian_fraction": ("Civilians have", "This part of a warship’s hull and guns."),
        "base_mm": ("Size of base", "Across the flats, in mm."),
    },
}
_OTHER_CHOICE = {"reroll": "no", "round_down": "remainder"}


def rules_form(folder: Folder) -> dict[str, Any]:
    """The fields, with the article's figures, and the rules that could be put in them."""
    groups = {
        heading: [
            {"key": key, "label": label, "help": help, "other": _OTHER_CHOICE.get(key)}
            | {"usual": _typed(getattr(STANDARD_RULES, key))}
            for key, (label, help) in keys.items()
        ]
        for heading, keys in KEYS.items()
    }
    classes = [
        (name, one._asdict()) for name, one in zip(NUMERALS, STANDARD_RULES.classes, strict=True)
    ]
    return {
        "groups": [*groups.items()],
        "classes": classes,
        "files": [*rules_offered(folder).items()],
    }


def rules_offered(folder: Folder) -> dict[str, str]:
    """What to call each of the folder's files of rules, and each of our examples."""
    return {name: stem_of(name) for name in names_of(folder, "rules")} | examples()


def examples() -> dict[str, str]:
    return {name: f"{capital(name.replace('-', ' '))} (an example)" for name in shelf("rules")}


def rules_in(folder: Folder, name: str) -> HouseRules:
    """Those of a file of rules, an example or a battle. With no name, the article's."""
    if not name:
        return STANDARD_RULES
    if name in shelf("rules"):
        return rules_typed(tomllib.loads(shipped(f"rules/{name}"))["rules"])
    if name not in shelf() and sorts(folder).get(name) == "rules":
        return read_house_rules(folder.file(name))
    return folder.battle(name).rules


def typed_rules(rules: HouseRules) -> Draft:
    """What the fields hold. Those with the article's figures are empty."""
    return dict(_typed(rules_table(rules)))


def rules_typed(typed: Draft) -> HouseRules:
    return read_draft({"rules": typed, "ship": [{"class": NUMERALS[0]}]}).rules


def open_rules(folder: Folder, name: str) -> dict[str, Any]:
    """Only a file of rules is saved over: any other is a starting point."""
    own = name in names_of(folder, "rules")
    version = version_of(folder.text(name)) if own else ""
    typed = typed_rules(rules := rules_in(folder, name))
    return {"file": name * own, "version": version, "rules": typed, "changes": rule_changes(rules)}


def save_rules(folder: Folder, typed: Draft, title: str, file: str = "", seen: str = "") -> str:
    """Write the rules into their file or, with none, into a new one with that title."""
    rules = rules_typed(typed)
    if rules == STANDARD_RULES:
        raise InputError("These are the article’s rules. Change a figure, or write a note.")
    if not file:
        with beside("title"):
            title = values.name(title).strip() or "House rules"
        return folder.add(title, ".toml", _sound("\n".join(rules_blocks(rules)), rules).encode())

    def change(text: str) -> str:
        if sorts(folder).get(file) != "rules":
            raise InputError(f"{quoted(file)} is not a file of house rules.")
        return _sound(with_rules(text, rules_in(folder, file), rules), rules)

    folder.edit(file, change, seen)
    return file


def _sound(text: str, rules: HouseRules) -> str:
    """The text, if it will be read back as these rules."""
    saved = text.encode(errors="replace").decode()
    if discreetly(f"{saved}\n[[ship]]\nclass = 1", "The file").rules != rules:
        raise InputError("These rules cannot be saved as they stand, so nothing was written.")
    return text


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _typed(part) for key, part in value.items()}
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
