"""Plot notation, such as `R 1 R 1 | R 2 fire B1 2`: reading it, writing it and cutting it in two.

A plot that cannot be read is an input error. Whether one keeps the rules is judged elsewhere.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from etherflyer.errors import InputError
from etherflyer.rules import limits
from etherflyer.rules.manoeuvres import CHANGE_COST, PORT, STARBOARD
from etherflyer.rules.measure import at_most
from etherflyer.rules.speed import phase_distance, phase_distances
from etherflyer.words.quoting import quoted

LONGEST_PLOT = 2_000
LONGEST_NAME_WORDS = 12
# Runs are kept to this many decimals, so that what is written reads back the same.
DECIMALS = 9


@dataclass(frozen=True, slots=True)
class Run:
    cm: float


@dataclass(frozen=True, slots=True)
class Change:
    side: int  # PORT or STARBOARD


@dataclass(frozen=True, slots=True)
class Action:
    kind: Literal["fire", "board"]
    target: str  # an id or a name, as written


Step = Run | Change | Action
Steps = tuple[Step, ...]


class Plot(NamedTuple):
    """The steps of each phase. With no `|` they are all in `first`, and `second` is None."""

    first: Steps
    second: Steps | None = None

    @property
    def steps(self) -> Steps:
        return self.first + (self.second or ())

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(step for step in self.steps if isinstance(step, Action))

    def phase(self, number: int) -> Steps:
        return self.first if number == 1 else self.second or ()

    def with_phase(self, number: int, steps: Steps) -> "Plot":
        return Plot(steps, self.second) if number == 1 else Plot(self.first, steps)


_BARE_TARGET = r"""[^\s|,;"'“‘][^\s|,;]*"""
_WORD = "(?ai:{})".format  # in any case, but not as Unicode folds it
_ACTION = rf"(?P<action>{_WORD('fire|board')})\s+"
_AT = rf"(?:{_WORD('at|on')}\s+(?=[^\s|,;]))?"
# A comma between two figures may be a decimal one, and so parts nothing.
_GAP = r"(?:[\s;]|(?<![0-9]),|,(?![0-9]))*"
_STEP = re.compile(
    rf"""(?:
        {_ACTION}{_AT}(?P<target>"(?:[^"]|"")+"|'[^']+'|“[^”]+”|‘[^’]+’|{_BARE_TARGET}),?
      | (?:{_WORD("forward|ahead|straight|f")}\s*)?
            (?P<run>[0-9]+\.?[0-9]*|\.[0-9]+)(?![0-9.])(?:\s*{_WORD("cm")})?
      | (?P<change>{_WORD("left|right|port|starboard|[lrps]")})
      | \|
    ){_GAP}""",
    re.VERBOSE,
)
_HINTS = (
    (r"(fire|board)\s*(\||$)", "Name a target, as in `fire B1`."),
    (r"""(fire|board)\s+["'“‘]""", "Put the target's name between a pair of quotes."),
    (r"fire|board", "Put a space before the target, as in `fire B1`."),
    (r",", "Write a fraction with a point, as in `2.5`, and put a space between two numbers."),
    (r"-", "A vessel cannot move backwards."),
    (r"f?[0-9]*\.[0-9]*\.", "Put a space between two numbers."),
    (r'mm|in|"', "Distances are in cm."),
    (r"", "The steps are a distance, `L`, `R`, `fire ID`, `board ID` and `|`."),
)


@lru_cache(maxsize=4096)
def parse_plot(text: str) -> Plot:
    if len(text) > LONGEST_PLOT:
        raise InputError(f"A plot may have at most {LONGEST_PLOT:,} characters, not {len(text):,}.")
    phases: list[list[Step]] = [[]]
    place = len(text) - len(text.lstrip())
    while place < len(text):
        found = _STEP.match(text, place)
        if not found:
            raise _unreadable(text, place)
        if found.lastgroup:
            phases[-1].append(_step(found))
        else:
            phases.append([])
        place = found.end()
    if len(phases) > 2:
        raise InputError("A turn has two phases, so a plot may have only one `|`.")
    return Plot(*map(tuple, phases))


def _step(found: re.Match[str]) -> Step:
    if found["change"]:
        return Change(PORT if found["change"][0] in "LPlp" else STARBOARD)
    if found["run"]:
        cm = float(found["run"])
        if cm > limits.LENGTH_CM:
            raise InputError(f"A run in a plot may be at most {limits.LENGTH_CM:,} cm.")
        return Run(round(cm, DECIMALS))
    target = found["target"]
    if target[0] == '"':
        target = target[1:-1].replace('""', '"')
    elif target[0] in "'“‘":
        target = target[1:-1]
    return Action("fire" if found["action"].lower() == "fire" else "board", target)


def _unreadable(text: str, place: int) -> InputError:
    rest = text[place:].lstrip()
    hint = next(hint for pattern, hint in _HINTS if re.match(pattern, rest, re.IGNORECASE))
    column = len(text) - len(rest) + 1
    return InputError(f"Cannot read the plot at character {column}, {quoted(rest)}. {hint}")


def with_names_quoted(text: str, is_name: Callable[[str], object]) -> str:
    """A plot with quotes put round each name that needs them, as in `fire Star of India 3`."""

    def quote(found: re.Match[str]) -> str:
        for rest in (found["at"] + found["rest"], found["rest"]):
            ends = [word.end() for word in re.finditer(r"[^\s,;]+|[,;]", rest)][:LONGEST_NAME_WORDS]
            for end in (end for end in reversed(ends) if is_name(rest[:end])):
                return f"{found['action']} {quote_target(rest[:end])}{rest[end:]}"
        return found[0]

    return re.sub(rf"{_ACTION}(?P<at>{_AT})(?P<rest>[^|]+)", quote, text)


def quote_target(target: str) -> str:
    """An id or name as a plot needs it: quoted if it must be, with inner quotes doubled."""
    if re.fullmatch(_BARE_TARGET, target) and target.lower() not in ("at", "on"):
        return target
    return '"' + target.replace('"', '""') + '"'


def format_step(step: Step) -> str:
    if isinstance(step, Run):
        return f"{step.cm:.{DECIMALS}f}".rstrip("0").rstrip(".")
    if isinstance(step, Change):
        return "L" if step.side == PORT else "R"
    return f"{step.kind} {quote_target(step.target)}"


def format_plot(plot: Plot) -> str:
    words = [format_step(step) for step in plot.first]
    if plot.second is not None:
        words += ["|", *map(format_step, plot.second)]
    return " ".join(words)


def cost(step: Step) -> float:
    if isinstance(step, Run):
        return step.cm
    return CHANGE_COST if isinstance(step, Change) else 0


def spent(steps: Iterable[Step]) -> float:
    return sum(map(cost, steps))


def count_changes(plot: Plot) -> int:
    return sum(isinstance(step, Change) for step in plot.steps)


def split_at(steps: Steps, distance: float) -> tuple[Steps, Steps]:
    """The steps before and after so many cm. An action there, or a change across it, is before."""
    left = distance
    for number, step in enumerate(steps):
        if cost(step) > 0 and at_most(left, 0):
            return steps[:number], steps[number:]
        if isinstance(step, Run) and step.cm > 0 and not at_most(step.cm, left):
            near, far = round(left, DECIMALS), round(step.cm - left, DECIMALS)
            return (*steps[:number], Run(near)), (Run(far), *steps[number + 1 :])
        left -= cost(step)
    return steps, ()


def cut(plot: Plot, speed: int) -> Plot:
    """The plot with its `|`, put where the first phase's distance runs out if it had none."""
    if plot.second is not None:
        return plot
    return Plot(*split_at(plot.first, phase_distance(speed, 1)))


def run_on(steps: Steps, distance: float) -> Steps:
    """The steps, and a straight run for whatever of the distance they leave."""
    short = round(distance - spent(steps), DECIMALS)
    return steps if at_most(short, 0) else (*steps, Run(short))


def straight_ahead(speed: int) -> Plot:
    return Plot(*(run_on((), distance) for distance in phase_distances(speed)))


def joined(steps: Iterable[Step]) -> Steps:
    """The same move with neighbouring runs made one, and runs of nothing left out."""
    tidy: list[Step] = []
    for step in steps:
        if isinstance(step, Run) and tidy and isinstance(last := tidy[-1], Run):
            tidy[-1] = Run(round(last.cm + step.cm, DECIMALS))
        elif step != Run(0):
            tidy.append(step)
    return tuple(tidy)


def without_actions(plot: Plot) -> Plot:
    first, second = (
        joined(step for step in plot.phase(phase) if not isinstance(step, Action))
        for phase in (1, 2)
    )
    return Plot(first, None if plot.second is None else second)


def with_action(plot: Plot, action: Action, phase: int, distance: float) -> Plot:
    """A plot that has its `|`, with an action put in after so many cm of a phase are spent."""
    before, after = split_at(plot.phase(phase), distance)
    return plot.with_phase(phase, (*before, action, *after))
