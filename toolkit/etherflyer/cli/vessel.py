"""`ship` and `odds`: a vessel's values, and the chances of a volley or a boarding."""

from typing import Annotated

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag, needs, number, switch
from etherflyer.cli.output import show
from etherflyer.rules import limits
from etherflyer.service.options import house_rules_in
from etherflyer.service.vessels import Described, look_up


def ship(
    class_name: Annotated[str, typer.Argument(metavar="CLASS", help="I to V, or 1 to 5.")],
    variant: options.Variant,
    rules_file: options.RulesFile = None,
    as_json: options.Json = False,
) -> None:
    """Show one vessel's values, damage bands and points.

    Examples:

    \b
      etherflyer ship III
      etherflyer ship II --civilian --damage 4
      etherflyer ship IV --guns 6 --max-speed 16
    """
    show(look_up(variant._replace(class_name=class_name), house_rules_in(rules_file)), as_json)


def odds(
    dice: Annotated[int | None, number(0, limits.GUNS, "Gun dice, with no class.")] = None,
    class_name: Annotated[
        str | None, flag("The attacker's class.", "CLASS", None, "--class", "-c")
    ] = None,
    end_on: Annotated[bool, switch("--end-on", "The target is in an end arc: half dice.")] = False,
    civilian: options.Civilian = False,
    hull: options.Hull = None,
    guns: options.Guns = None,
    damage: options.Damage = 0,
    target: Annotated[str | None, flag("Its class.", "CLASS", "Target")] = None,
    target_civilian: Annotated[bool, switch("--target-civilian", "A civilian.", "Target")] = False,
    target_hull: Annotated[
        int | None, number(1, limits.HULL, "A variant's hull.", "Target")
    ] = None,
    target_damage: Annotated[int, number(0, limits.HULL, "Its damage.", "Target")] = 0,
    rules_file: options.RulesFile = None,
    as_json: options.Json = False,
) -> None:
    """Show the exact odds of a volley or a boarding. Alone, those of every class.

    Examples:

    \b
      etherflyer odds
      etherflyer odds --dice 8
      etherflyer odds --class II --end-on --target IV --target-damage 3
    """
    from etherflyer.service.odds import work_out_odds

    needs("--class", class_name, civilian=civilian, hull=hull, guns=guns, damage=damage or None)
    needs("--target", target, target_civilian=target_civilian, target_hull=target_hull)
    needs("--target", target, target_damage=target_damage or None)
    needs("--class or --dice", class_name or dice, target=target, end_on=end_on)
    ours = theirs = None
    if class_name is not None:
        ours = Described(class_name, civilian, hull, guns, damage=damage)
    if target is not None:
        theirs = Described(target, target_civilian, target_hull, damage=target_damage)
    show(work_out_odds(house_rules_in(rules_file), dice, end_on, ours, theirs), as_json)
