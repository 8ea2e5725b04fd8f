"""Pictures for the referee, the playtest and the briefing, as SVG, PNG or PDF bytes."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option, refuse
from etherflyer.printing.art.house_note import house_note
from etherflyer.printing.art.ornament import masthead
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.style import Press, Type
from etherflyer.printing.canvas.typeset import paragraph
from etherflyer.printing.checks import Problems
from etherflyer.printing.moment import check_turn, game_after
from etherflyer.printing.pictures.deployment_map import deployment_drawing, side_key
from etherflyer.printing.pictures.game_panels import game_panels
from etherflyer.printing.pictures.plate import plate
from etherflyer.printing.pictures.playtest_chart import chart_drawing
from etherflyer.printing.pictures.reach import reach_view
from etherflyer.printing.pictures.rules_chart import rules_drawing
from etherflyer.printing.pictures.turns import action_list, turn_key, turn_view
from etherflyer.referee.game import refuse_unplaced
from etherflyer.referee.records import Reach, Ruling
from etherflyer.words.figures import count
from etherflyer.words.suggest import choose, folded

if TYPE_CHECKING:
    from etherflyer.playtest.report import Report
    from etherflyer.service.comparing_rules import RulesCompared

Format = Literal["svg", "png", "pdf"]

_WIDTH, _GAME_WIDTH, _GAP = 180, 260, 2
_FAULTS_LISTED = 12


def referee_picture(
    ruling: Ruling, format: Format = "svg", turn: int | None = None, fonts: Sequence[Path] = ()
) -> bytes:
    """One turn: by default the first with a fault, or else the last played."""
    refuse_unplaced(ruling.battle)
    press = _press(format, fonts, turn, ruling.state.turn)
    turn = ruling.turn_at_issue if turn is None else turn
    faults = [fault for fault in ruling.violations if fault.turn == turn]
    verdict = count(len(faults), "fault") if faults else "every plot is legal"
    parts = [
        turn_view(press, ruling, turn, faults, _WIDTH),
        turn_key(press, _WIDTH, ruling.battle.rules),
        action_list(press, ruling, turn, _WIDTH),
    ]
    notes = [
        (f"Fault {n}.", _typeset(fault.message))
        for n, fault in enumerate(faults[:_FAULTS_LISTED], 1)
    ]
    if len(faults) > _FAULTS_LISTED:
        notes.append(("", f"There are {len(faults) - _FAULTS_LISTED} more."))
    parts += [_note(press, text, lead) for lead, text in notes]
    parts += house_note(press, _WIDTH, ruling.battle.rules)
    line = f"Turn {turn}: {verdict}" if turn else "Before the first turn"
    return _picture(press, ruling.battle.title or "The Referee’s Ruling", line, parts, format)


def reach_picture(reach: Reach, format: Format = "svg", fonts: Sequence[Path] = ()) -> bytes:
    press = _press(format, fonts)
    low, high = min(reach.speeds, default=0), max(reach.speeds, default=0)
    speeds = f"speed {low}" if low == high else f"speeds {low} to {high}"
    line = f"{count(len(reach.poses), 'way')} to end the turn, at {speeds}"
    words = (
        "Each dot is a place where the base’s centre can end, by a plot in whole centimetres. "
        "Its whiskers show the ways in which the vessel can then face."
    )
    parts = [reach_view(press, reach, _WIDTH), _note(press, words)]
    return _picture(press, "Within Reach", line, parts, format)


def game_picture(ruling: Ruling, format: Format = "svg", fonts: Sequence[Path] = ()) -> bytes:
    """Every turn of a game, side by side."""
    press, battle = _press(format, fonts), ruling.battle
    refuse_unplaced(battle)
    words = (
        "A full line is the first phase and a broken one the second. A fine line is a shot, and "
        "ends in a burst if it hit. A hulk is crossed out and a prize ringed. Over each turn is "
        "the score as it ended."
    )
    if battle.rocks:
        words += (
            " A bar is where a rock blocked a shot, and a dark burst where one stopped a vessel."
        )
    parts = [
        side_key(press, battle, _GAME_WIDTH),
        game_panels(press, ruling, _GAME_WIDTH),
        _note(press, words, width=_GAME_WIDTH),
        *house_note(press, _GAME_WIDTH, battle.rules),
    ]
    return _picture(press, battle.title or "The Action", "The game, turn by turn", parts, format)


def deployment_map(
    battle: Battle,
    format: Format = "svg",
    fonts: Sequence[Path] = (),
    turn: int | None = None,
    secrets: bool = False,
) -> bytes:
    """The table after a turn: by default the latest, and with 0 as the game opens.

    Only with `secrets` does it show where and when late vessels arrive.
    """
    press = _press(format, fonts, turn, battle.played)
    if not battle.ships:
        raise InputError(f"{option('battle')}: There are no ships to draw.")
    battle, state = game_after(battle, 0 if battle.on_table else turn)
    parts = [deployment_drawing(press, battle, _WIDTH, _WIDTH, state, secrets)]
    parts += house_note(press, _WIDTH, battle.rules)
    line = f"The table after turn {state.turn}" if state else "How to set the table"
    return _picture(press, battle.title or "The Action", line, parts, format)


def playtest_chart(report: "Report", format: Format = "svg", fonts: Sequence[Path] = ()) -> bytes:
    press = _press(format, fonts)
    captains = " against ".join(dict.fromkeys(side.captain for side in report.sides))
    words = "These games were fought by computer captains. People play differently."
    parts = [chart_drawing(press, report, _WIDTH), _note(press, words)]
    parts += house_note(press, _WIDTH, report.trial.battle.rules)
    line = f"A playtest of {report.games:,} games: {captains}"
    return _picture(press, report.trial.battle.title or "The Playtest", line, parts, format)


def rules_chart(
    compared: "RulesCompared", format: Format = "svg", fonts: Sequence[Path] = ()
) -> bytes:
    press, report = _press(format, fonts), compared.report
    words = "Each bar is a 95% interval, and an open dot is a shift that may be only the dice. "
    words += "These games were fought by computer captains. People play differently."
    parts = [
        rules_drawing(press, report, _WIDTH),
        _note(press, _typeset(" ".join(compared.sentences))),
    ]
    line = f"{report.games:,} games of each scenario, without the rules and with them"
    return _picture(press, "What the House Rules Do", line, [*parts, _note(press, words)], format)


def _press(format: str, fonts: Sequence[Path], turn: int | None = None, played: int = 0) -> Press:
    """What to draw with, once a picture's arguments are found good."""
    problems = Problems()
    with problems.of("format"):
        choose(format, get_args(Format), "format")
    with problems.of("turn"):
        check_turn(turn, played)
    press = Press(fonts=problems.of_fonts(fonts))
    refuse(problems)
    return press


def _typeset(message: str) -> str:
    return re.sub("`([^`]*)`", r"“\1”", message)


def _note(press: Press, text: str, lead: str = "", width: float = _WIDTH) -> Drawing:
    note = Drawing(press, width)
    note.height = paragraph(note, 0, 0, width, text, Type("text" if lead else "italic", 9.5), lead)
    return note


def _picture(press: Press, title: str, line: str, parts: list[Drawing], format: Format) -> bytes:
    spaced = [each for part in parts for each in (part, Drawing(press, 0, _GAP))][:-1]
    return plate([masthead(press, parts[0].width, title, line), *spaced], title, folded(format))
