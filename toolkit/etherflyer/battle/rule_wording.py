"""House rules in words, each beside what the article has."""

from collections.abc import Collection, Iterable, Iterator

from etherflyer.rules.firing import arc_degrees
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.measure import fraction_of
from etherflyer.rules.vessels import NUMERALS
from etherflyer.words.figures import line, listed

_TWELFTHS = {
    0: "none",
    3: "a quarter",
    4: "a third",
    6: "half",
    8: "two thirds",
    9: "three quarters",
    12: "all",
}
_SHARES = {0: "no", 3: "1/4", 4: "1/3", 6: "half", 8: "2/3", 9: "3/4", 12: "all"}
_VALUES = ("hull", "gun dice", "maximum speed", "Turn")
_WHOLE = 1_200_000


def rule_changes(rules: HouseRules) -> list[str]:
    """A sentence for each figure or class that is changed. `rule_notes` has the notes."""
    return [text for key in rules.changes for text in change_of(key, rules)]


def rule_notes(rules: HouseRules) -> list[str]:
    """The club's own words, a rule to a line. No playtest has seen them."""
    return list(filter(None, map(line, rules.notes.splitlines())))


def changed_keys(rules: HouseRules) -> list[str]:
    """The figures that differ from the article's, which gives no size for a base."""
    return [key for key in rules.changes if key not in ("base_mm", "notes")]


def changes_in_brief(rules: HouseRules, keys: Collection[str] = ()) -> str:
    """For small print: those of the keys, or all, with the article's figures in brackets."""
    new, old = _in_brief(rules), _in_brief(STANDARD_RULES)
    told = [
        f"{name} {value} ({usual})"
        for (key, name, value), (*_, usual) in zip(new, old, strict=True)
        if value != usual and (key in keys or not keys)
    ]
    return "; ".join(told) + "." * bool(told)


def _in_brief(rules: HouseRules) -> Iterator[tuple[str, str, object]]:
    yield from (
        ("range", "range", f"{rules.range:g} cm"),
        ("hit_on", "hits on", f"{rules.hit_on}{'+' * (rules.hit_on < 6)}"),
        ("reroll", "hits rolled", "again" if rules.reroll else "once"),
        ("arc", "arcs", f"{rules.arc:g}°"),
        ("end_on_fraction", "end-on dice", fraction_words(rules.end_on_fraction)),
        ("acceleration", "acceleration", "/".join(map(str, rules.acceleration))),
        ("damage_bands", "bands", "/".join(map(str, rules.damage_bands)) + "%"),
        ("round_down", "round down the", rules.round_down),
        ("boarding_reach", "boarding at", f"{rules.boarding_reach:g} cm"),
        ("boarding_bonus", "boarder’s die", f"{rules.boarding_bonus:+}".replace("-", "−")),
        ("civilian_fraction", "civilians", fraction_words(rules.civilian_fraction)),
    )
    for numeral, values in zip(NUMERALS, rules.classes, strict=True):
        for name, number in zip(_VALUES, values, strict=True):
            yield "classes", f"class {numeral} {name}", number


def end_arc(rules: HouseRules, fort: bool = False) -> float:
    """The degrees of the front and rear arcs to show: 0 where no dice are lost in them."""
    return arc_degrees(fort, rules) if fraction_of(_WHOLE, rules.end_on_fraction) < _WHOLE else 0


def dice_share(rules: HouseRules) -> str:
    """What goes before "dice" on a diagram of the end arcs."""
    return fraction_words(rules.end_on_fraction, _SHARES)


def fraction_words(fraction: float, names: dict[int, str] = _TWELFTHS) -> str:
    """Such as "half", "a third" or "40%"."""
    twelfths, rest = divmod(fraction_of(_WHOLE, fraction), _WHOLE // 12)
    return names[twelfths] if twelfths in names and not rest else f"{100 * fraction:g}%"


def change_of(key: str, rules: HouseRules) -> Iterator[str]:
    """The sentences for one key of `rules.changes`."""
    usual = STANDARD_RULES
    if key == "classes":
        yield from _classes(rules)
    elif key != "notes":
        yield {
            "base_mm": f"Bases are {rules.base_mm:g} mm across the flats, not our usual "
            f"{usual.base_mm:g}.",
            "round_down": "Damage rounds down what a vessel has left, where the article rounds "
            "down the loss.",
            "range": f"The guns reach {rules.range:g} cm, not the article’s {usual.range:g}.",
            "hit_on": f"A gun die hits on {rules.hit_on} or more, not just the article’s "
            f"{usual.hit_on}.",
            "reroll": "A die that hits is rolled only once, where the article rolls it again.",
            "arc": f"The front and rear arcs are each {rules.arc:g}° wide, not the article’s "
            f"{usual.arc:g}°."
            if rules.arc
            else f"There is no front or rear arc, where the article’s are {usual.arc:g}° wide.",
            "end_on_fraction": f"A vessel fires {fraction_words(rules.end_on_fraction)} of its "
            f"dice end-on, not the article’s {fraction_words(usual.end_on_fraction)}.",
            "acceleration": f"{acceleration_words(rules)}, not the article’s class number.",
            "damage_bands": f"The damage bands begin at {_figures(rules.damage_bands)}% of the "
            f"hull, not the article’s {_figures(usual.damage_bands)}%.",
            "boarding_reach": f"A vessel may board from {rules.boarding_reach:g} cm away, not the "
            f"article’s {usual.boarding_reach:g}.",
            "boarding_bonus": f"In a boarding the attacker {bonus_words(rules)}, where the "
            "article adds nothing.",
            "civilian_fraction": f"A civilian has {fraction_words(rules.civilian_fraction)} of a "
            f"warship’s hull and gun dice, not the article’s "
            f"{fraction_words(usual.civilian_fraction)}.",
        }[key]


def acceleration_words(rules: HouseRules) -> str:
    if len(set(rules.acceleration)) == 1:
        return f"A speed may change by {rules.acceleration[0]} a turn in every class"
    return f"A speed may change by {_figures(rules.acceleration)} a turn in classes I to V"


def bonus_words(rules: HouseRules) -> str:
    bonus = rules.boarding_bonus
    return f"adds {bonus} to its die" if bonus >= 0 else f"takes {-bonus} from its die"


def _figures(numbers: Iterable[int]) -> str:
    return listed([*map(str, numbers)])


def _classes(rules: HouseRules) -> Iterator[str]:
    for name, values, usual in zip(NUMERALS, rules.classes, STANDARD_RULES.classes, strict=True):
        if changed := [n for n in range(len(_VALUES)) if values[n] != usual[n]]:
            has = listed([f"{_VALUES[n]} {values[n]}" for n in changed])
            had = _figures(usual[n] for n in changed)
            yield f"Class {name} has {has}, not the article’s {had}."
