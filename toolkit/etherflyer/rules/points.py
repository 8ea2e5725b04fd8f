"""What a vessel costs."""

from etherflyer.rules.vessels import STANDARD_RULES, HouseRules, Vessel


def points(vessel: Vessel, damage: int = 0, rules: HouseRules = STANDARD_RULES) -> float:
    """The hull that it has left."""
    return float(max(1, vessel.hull - damage))
