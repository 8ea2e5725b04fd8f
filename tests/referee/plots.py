"""Plots for the manoeuvres that the rules list."""

from etherflyer.referee.notation import Change, Run, joined


def manoeuvre_steps(manoeuvre):
    steps = [Run(manoeuvre.runs[0])]
    for side, run in zip(manoeuvre.changes, manoeuvre.runs[1:], strict=True):
        steps += [Change(side), Run(run)]
    return joined(steps)
