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
