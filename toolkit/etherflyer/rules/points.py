from etherflyer.rules.damage import present_values
from etherflyer.rules.vessels import STANDARD_RULES, HouseRules, Vessel


def points(vessel: Vessel, damage: int = 0, rules: HouseRules = STANDARD_RULES) -> float:
    now = present_values(vessel, damage, rules)
    h = vessel.hull - damage
    return round(max(0.5, 0.47 * h**0.6 * (now.guns + 0.5) ** 0.56 * (now.max_speed + 3) ** 0.17 * (now.turn + 1) ** 0.2), 1)
