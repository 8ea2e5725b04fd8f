"""The largest input that the toolkit takes."""

FILE_BYTES = 5_000_000
SHIPS = 2_000
PLAYTEST_SHIPS = 200
PLAYTEST_SIDES = 6
PLAYTEST_GAMES = 10_000_000
OBJECTIVES = 24
TURNS = 200
HULL = 200
GUNS = 100
SPEED = 60
TURN = 6
TERRAIN = 60  # pieces
TERRAIN_RADII_CM = 0.5, 100
RANGE_CM = 200
BOARDING_REACH_CM = 20
BOARDING_BONUS = 10
SMALLEST_BASE_MM = 15
LARGEST_BASE_MM = 100
# Far beyond any table, and small enough that a float still resolves the tolerance.
LENGTH_CM = 100_000
SMALLEST_TABLE_CM = 90
LARGEST_TABLE_CM = 2_000
MOST_POINTS = 100_000
SEED = 2**63 - 1
# These are far beyond any game, and keep the work that a file can ask for in bounds.
SIDES = 100
HITS = 1_000
TIE = 1_000_000_000  # a roll for a tie, with so many faces that it never ties again
DEGREES = 100_000
VICTORY_POINTS = 1_000_000
SHARE = 100
PER_BOX = 1_000  # victory points for one hull box
NAME_CHARACTERS = 1_000
PROSE_CHARACTERS = 20_000
RECIPE_CHARACTERS = 200_000
KEY_DEPTH = 32
KEY_SPELLINGS = 1_000  # different keys and headings
DIGITS = 1_000
SHEET_ROWS = 20_000
WORKBOOK_MB = 400  # of memory, to open it
WORKBOOK_SECONDS = 10  # of processor time
