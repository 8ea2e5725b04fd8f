"""Legal speeds and the two phases (rules 5 to 7)."""


def lowest_speed(was: int, class_number: int) -> int:
    return max(0, was - class_number)


def highest_speed(was: int, class_number: int, max_speed: int) -> int:
    return max(lowest_speed(was, class_number), min(max_speed, was + class_number))


def nearest_speed(wanted: int, was: int, class_number: int, max_speed: int) -> int:
    highest = highest_speed(was, class_number, max_speed)
    return max(lowest_speed(was, class_number), min(wanted, highest))


def legal_speeds(was: int, class_number: int, max_speed: int) -> range:
    return range(lowest_speed(was, class_number), highest_speed(was, class_number, max_speed) + 1)


def phase_distances(speed: int) -> tuple[int, int]:
    return phase_distance(speed, 1), phase_distance(speed, 2)


def phase_distance(speed: int, phase: int) -> int:
    """The cm to spend in phase 1 or 2."""
    return (speed + 1) // 2 if phase == 1 else speed // 2
