"""`odds`: the exact odds of a volley or a boarding."""

from fractions import Fraction
from typing import Annotated, Any

import typer

from etherflyer.cli import common
from etherflyer.cli.common import emit_json, say, show_table
from etherflyer.cli.vessel import band_facts, damage_span, title
from etherflyer.errors import InputError
from etherflyer.files.values import parse_class
from etherflyer.rules import firing, limits
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.damage import damage_track, present_values
from etherflyer.rules.vessels import CLASS_NUMBERS, NUMERALS, HouseRules, Vessel, class_values

app = typer.Typer()

# Hits have no upper limit, so a list of them stops where any more are less likely than this.
SHOWN_DOWN_TO, JSON_DOWN_TO = 1e-3, 1e-12

Facts = dict[str, Any]


def _target_option(flag: str, text: str, **settings: Any) -> Any:
    return typer.Option(flag, help=text, rich_help_panel="Target", **settings)


@app.command()
def odds(
    dice: Annotated[
        int | None,
        typer.Option(min=0, max=limits.GUNS, metavar="N", help="Gun dice, if you give no --class."),
    ] = None,
    class_name: Annotated[
        str | None, typer.Option("--class", "-c", metavar="CLASS", help="The attacker's class.")
    ] = None,
    end_on: Annotated[
        bool, typer.Option("--end-on", help="The target is in the front or rear arc: half dice.")
    ] = False,
    civilian: common.Civilian = False,
    hull: common.Hull = None,
    guns: common.Guns = None,
    damage: common.Damage = 0,
    target: Annotated[
        str | None, _target_option("--target", "The target's class.", metavar="CLASS")
    ] = None,
    target_civilian: Annotated[
        bool, _target_option("--target-civilian", "The target is a civilian.")
    ] = False,
    target_hull: Annotated[
        int | None,
        _target_option("--target-hull", "A variant's hull.", min=1, max=limits.HULL, metavar="N"),
    ] = None,
    target_damage: Annotated[
        int, _target_option("--target-damage", "Its damage.", min=0, max=limits.HULL, metavar="N")
    ] = 0,
    rules_file: common.RulesFile = None,
    json: common.Json = False,
) -> None:
    """Show the exact odds of a volley or a boarding. Alone, those of every class.

    Examples:

    \b
      etherflyer odds
      etherflyer odds --dice 8
      etherflyer odds --class II --end-on --target IV --target-damage 3
    """
    rules = common.house_rules(rules_file)
    _need("--class", class_name, civilian=civilian, hull=hull, guns=guns, damage=damage or None)
    _need(
        "--target",
        target,
        target_civilian=target_civilian,
        target_hull=target_hull,
        target_damage=target_damage or None,
    )
    attacker = defender = None
    if class_name is not None:
        attacker = common.vessel_from(class_name, civilian, hull, guns, None, None, damage, rules)
        dice = present_values(attacker, damage, rules).guns if dice is None else dice
    _need("--class or --dice", dice, target=target, end_on=end_on)
    if dice is None:
        (emit_json if json else _show_overview)(_overview(rules))
        return
    facts = _volley(firing.gun_dice(dice, end_on), JSON_DOWN_TO if json else SHOWN_DOWN_TO)
    if target is not None:
        defender = common.vessel_from(
            target, target_civilian, target_hull, None, None, None, target_damage, rules
        )
        facts["target"] = title(defender, target_damage)
        facts["bands"] = _bands(facts["dice"], defender, target_damage, rules)
    if attacker and defender and damage < attacker.hull:
        chance = boarding_chance(attacker.class_number, defender.class_number)
        facts["boarding"] = _chance(Fraction(1) if target_damage == defender.hull else chance)
    (emit_json if json else _show_volley)(facts)


def _need(flag: str, value: object, **options: object) -> None:
    """Refuse options that mean nothing without another, rather than ignore them."""
    given = [name for name, each in options.items() if each is not None and each is not False]
    if value is None and given:
        raise InputError(f"--{given[0].replace('_', '-')} needs {flag} too.")


def _chance(chance: Fraction) -> Facts:
    return {"chance": float(chance), "exact": str(chance)}


def _volley(dice: int, down_to: float) -> Facts:
    rows: list[Facts] = []
    at_least = Fraction(1)
    while at_least >= down_to:
        chance = firing.hit_chance(dice, len(rows))
        rows.append({"hits": len(rows), **_chance(chance), "at_least": float(at_least)})
        at_least -= chance
    return {"dice": dice, "mean": float(firing.mean_hits(dice)), "hits": rows}


def _bands(dice: int, target: Vessel, damage: int, rules: HouseRules) -> list[Facts]:
    chances = firing.band_chances(dice, target.hull, damage)
    return [
        band_facts(row)
        | _chance(chances[row.number])
        | {"or_worse": float(sum(chances[row.number :]))}
        for row in damage_track(target, rules)
        if row.last >= damage
    ]


def _overview(rules: HouseRules) -> Facts:
    volleys = []
    for number, name in zip(CLASS_NUMBERS, NUMERALS, strict=True):
        for arc in ("broadside", "end-on"):
            dice = firing.gun_dice(class_values(number, rules=rules).guns, arc == "end-on")
            at_least = [float(firing.chance_of_at_least(dice, hits)) for hits in range(1, 7)]
            mean = float(firing.mean_hits(dice))
            volleys.append(
                {"class": name, "arc": arc, "dice": dice, "mean": mean, "at_least": at_least}
            )
    boardings = [
        {"class": attacker, "target": defender}
        | _chance(boarding_chance(parse_class(attacker), parse_class(defender)))
        for attacker in NUMERALS
        for defender in NUMERALS
    ]
    return {"volleys": volleys, "boardings": boardings}


def _percent(chance: float) -> str:
    """Never 0% or 100% for what is merely very unlikely or very likely."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"


def _show_volley(facts: Facts) -> None:
    dice = "1 die" if facts["dice"] == 1 else f"{facts['dice']} dice"
    say(f"{dice}: {facts['mean']:g} hits on average\n")
    rows = [
        (row["hits"], _percent(row["chance"]), _percent(row["at_least"])) for row in facts["hits"]
    ]
    show_table(("Hits", "Exactly", "At least"), rows, "rrr")
    if "bands" in facts:
        say(f"\nThe target, {facts['target'].replace('Class', 'class')}, is left:\n")
        bands = [
            (row["band"], damage_span(row), _percent(row["chance"]), _percent(row["or_worse"]))
            for row in facts["bands"]
        ]
        show_table(("Band", "Damage", "Chance", "Or worse"), bands, "lrrr")
    if "boarding" in facts:
        chance = facts["boarding"]["chance"]
        how = "a hulk is taken without a roll" if chance == 1 else f"{_in_36(chance)} in 36"
        say(f"\nBoarding instead: {how} ({_percent(chance)})")


def _in_36(chance: float) -> int:
    return round(chance * 36)


def _show_overview(facts: Facts) -> None:
    say("The chance of at least so many hits:\n")
    rows = [
        (
            row["class"],
            row["arc"],
            row["dice"],
            f"{row['mean']:.1f}",
            *map(_percent, row["at_least"]),
        )
        for row in facts["volleys"]
    ]
    show_table(("Class", "Arc", "Dice", "Mean", *"123456"), rows, "ll" + "r" * 8)
    say("\nChances in 36 of taking a vessel by boarding, by the defender's class:\n")
    chances = [
        (name, *(_in_36(each["chance"]) for each in facts["boardings"] if each["class"] == name))
        for name in NUMERALS
    ]
    show_table(("Attacker", *NUMERALS), chances, "lrrrrr")
