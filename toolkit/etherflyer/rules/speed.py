"""Legal speeds and the two phases (rules 5 to 7)."""

from etherflyer.rules.house_rules import HouseRules


def acceleration_of(class_number: int, rules: HouseRules) -> int:
    """The most by which a vessel's speed may differ from the last that it wrote."""
    return rules.acceleration[class_number - 1]


def lowest_speed(was: int, acceleration: int) -> int:
    return max(0, was - acceleration)


def highest_speed(was: int, acceleration: int, max_speed: int) -> int:
    return max(lowest_speed(was, acceleration), min(max_speed, was + acceleration))


def nearest_speed(wanted: int, was: int, acceleration: int, max_speed: int) -> int:
    highest = highest_speed(was, acceleration, max_speed)
    return max(lowest_speed(was, acceleration), min(wanted, highest))


def legal_speeds(was: int, acceleration: int, max_speed: int) -> range:
    return range(lowest_speed(was, acceleration), highest_speed(was, acceleration, max_speed) + 1)


def phase_distances(speed: int) -> tuple[int, int]:
    return phase_distance(speed, 1), phase_distance(speed, 2)


def phase_distance(speed: int, phase: int) -> int:
    """The cm to spend in phase 1 or 2."""
    return (speed + 1) // 2 if phase == 1 else speed // 2
