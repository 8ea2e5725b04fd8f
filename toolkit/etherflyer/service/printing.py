"""Any game aid, as bytes or saved in a file."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.files.storage import write_file
from etherflyer.files.values import parse_length_mm
from etherflyer.printing.canvas.pdf import pdf_bytes
from etherflyer.printing.job import Job, check_characters, prepare
from etherflyer.printing.options import AIDS, PrintOptions
from etherflyer.printing.sheets import Layout, Section
from etherflyer.service.options import command_words, house_rules_in
from etherflyer.words.figures import figure
from etherflyer.words.suggest import choose

_DEFAULTS = PrintOptions()


def render_aid(aid: str, battle: Battle | None = None, options: PrintOptions = _DEFAULTS) -> bytes:
    """An aid for a battle's vessels or the standard ones. The same input gives the same bytes."""
    aid, job = choose(aid, AIDS, "aid"), prepare(battle, options)
    if options.parts and aid != "pack":
        raise InputError(f"Only the pack has parts to pick from, and this is `{aid}`.")
    if options.format != "pdf":
        return _for_machines(aid, job)
    if aid not in ("reference", "gauges"):
        check_characters([entry.ship for entry in job.entries], job.press)
    layout = Layout(job)
    if aid == "pack":
        from etherflyer.printing.aids.pack import lay_out_pack

        lay_out_pack(job, layout, _sections)
    else:
        for section in _sections(aid, job):
            layout.add(section)
    return pdf_bytes(layout.pages(_command(aid, job)), f"{job.title}: {aid}")


def _sections(aid: str, job: Job) -> list[Section]:
    """Each aid has a module and a function of its own name. Only the one wanted is loaded."""
    make: Callable[[Job], list[Section]] = getattr(
        import_module(f"etherflyer.printing.aids.{aid}"), aid
    )
    return make(job)


def _for_machines(aid: str, job: Job) -> bytes:
    from etherflyer.printing.aids.machine_bases import bases_stl, bases_svg

    if aid != "bases" or job.options.format not in ("svg", "stl"):
        raise InputError(
            f"`{aid}` cannot be made as {job.options.format.upper()}. "
            "Every aid comes as PDF, and `bases` as SVG or STL too."
        )
    if job.options.format == "stl":
        return bases_stl(job)
    check_characters([entry.ship for entry in job.entries], job.press)
    return bases_svg(job)


def _command(aid: str, job: Job) -> str:
    """How the sheet was made, as far as one line can say."""
    words = ["etherflyer print", aid]
    for name in ("paper", "card_size", "base_mm", "ink_saving"):
        if (value := getattr(job.options, name)) != getattr(_DEFAULTS, name):
            words += (
                command_words(name, value) if name != "base_mm" else [f"--base {figure(value)}mm"]
            )
    return " · ".join(filter(None, (job.battle.command, " ".join(words))))


def print_aid(
    aid: str,
    file: Path | None,
    options: PrintOptions,
    sizes: Mapping[str, str | None],
    rules_file: Path | None,
    out: Path | None,
    force: bool,
) -> Path:
    """Write an aid for a battle or the standard vessels. The name's ending picks the format.

    `sizes` has those of the options that are lengths, as they were typed.
    """
    path = out or Path("output", f"{aid.lower()}.pdf")
    if (ending := path.suffix.lower()[1:]) not in ("pdf", "svg", "stl"):
        raise InputError(f"{path}: name a file that ends in .pdf, or for bases in .svg or .stl.")
    typed: Any = {name: parse_length_mm(text) for name, text in sizes.items() if text is not None}
    rules = house_rules_in(rules_file) if rules_file else None
    options = replace(options, rules=rules, **typed | {"format": ending})
    battle = None
    if file:
        from etherflyer.service.opening import open_battle  # the standard vessels need no reader

        battle = open_battle(file)
    write_file(path, render_aid(aid, battle, options), force=force)
    return path
