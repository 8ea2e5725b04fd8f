"""Files for the page's tests."""

MARKUP = """<img src=x onerror=alert(1)></script>&"'"""
SKIRMISH = """\
# Our club's skirmish.
title = "Skirmish"
turn_limit = 4

[table]
width = 120
depth = 90

[[ship]]  # the flagship
id = "A1"
name = "Resolute"
side = "Red"
class = "III"
at = [60, 30]  # measured twice
speed = 12

[[ship]]
id = "B1"
name = "Gloire"
side = "Blue"
class = "III"
at = [80, 50]
heading = 180
speed = 8
"""
SEED = "918273645546"


def in_play(speed):
    """A game whose dice and whose one written speed are secret."""
    turn = f'[unfinished]\nturn = 1\n[[unfinished.order]]\nship = "A1"\nspeed = {speed}\n'
    return f"format = 2\ndice_seed = {SEED}{speed}\n{SKIRMISH}\n{turn}"


def with_markup():
    text = SKIRMISH
    for name in ("Skirmish", "Resolute", "Red"):
        text = text.replace(f'"{name}"', f"'''{MARKUP} {name}'''")
    return text


# B1 is hidden from A1 by the rock, and the fort sees A1 through the cloud.
ROUGH = """\
# Our club's rough ground.
title = "Rough ground"
turn_limit = 2
table = { width = 120, depth = 90 }

[rules]  # as agreed
range = 40
hit_on = 4  # deadly
reroll = false
arc = 90
end_on_fraction = "1/4"
acceleration = 4
boarding_bonus = 2
notes = "A hulk may be <b>towed</b>."

[[terrain]]
kind = "rock"
at = [60, 45]  # the big one
radius = 5

[[terrain]]
kind = "cloud"
at = [75, 30]
radius = 6

[[ship]]
id = "A1"
side = "Red"
class = "II"
at = [60, 30]
speed = 6

[[ship]]
id = "B1"
side = "Blue"
class = "II"
at = [60, 62]
heading = 90
speed = 2

[[ship]]
id = "B2"
side = "Blue"
class = "III"
at = [90, 30]
fort = true
"""
