"""The largest input that the toolkit takes."""

FILE_BYTES = 5_000_000
SHIPS = 2_000
PLAYTEST_SHIPS = 200
PLAYTEST_SIDES = 6
OBJECTIVES = 24
TURNS = 200
HULL = 200
GUNS = 100
SPEED = 60
TURN = 6
SMALLEST_BASE_MM = 15
LARGEST_BASE_MM = 100
# Far beyond any table, and small enough that a float still resolves the tolerance.
LENGTH_CM = 100_000
