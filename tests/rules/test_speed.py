import pytest

from etherflyer.rules.speed import legal_speeds, nearest_speed, phase_distance


@pytest.mark.parametrize(
    ("was", "class_number", "maximum", "lowest", "highest"),
    [
        (10, 3, 16, 7, 13),
        (0, 1, 8, 0, 1),
        (2, 5, 28, 0, 7),
        (15, 3, 16, 12, 16),
        (14, 3, 12, 11, 12),  # can brake to within its damaged maximum
        (16, 3, 4, 13, 13),  # cannot, so brakes as hard as it can
        (2, 3, 0, 0, 0),  # a hulk comes to rest
    ],
)
def test_legal_speeds(was, class_number, maximum, lowest, highest):
    legal = legal_speeds(was, class_number, maximum)
    assert legal == range(lowest, highest + 1)
    for wanted in range(30):
        nearest = min(legal, key=lambda speed: abs(speed - wanted))
        assert nearest_speed(wanted, was, class_number, maximum) == nearest


@pytest.mark.parametrize(("speed", "phases"), [(0, (0, 0)), (1, (1, 0)), (7, (4, 3)), (12, (6, 6))])
def test_the_first_phase_has_the_longer_half(speed, phases):
    assert (phase_distance(speed, 1), phase_distance(speed, 2)) == phases
