"""Any game aid, as bytes or saved in a file."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option
from etherflyer.files.storage import write_files
from etherflyer.printing.canvas.pdf import pdf_bytes
from etherflyer.printing.job import Job, check_characters, prepare
from etherflyer.printing.options import PrintOptions
from etherflyer.printing.pictures.plate import plate
from etherflyer.printing.sheets import Layout, Section
from etherflyer.service.options import command_words, house_rules_in
from etherflyer.words.figures import figure

_DEFAULTS = PrintOptions()
_NEWSLETTER_DOTS_PER_INCH = 200


def render_aid(aid: str, battle: Battle | None = None, options: PrintOptions = _DEFAULTS) -> bytes:
    """An aid for a battle's vessels or the standard ones. The same input gives the same bytes."""
    first, *others = render_aid_files(aid, battle, options)
    if others:
        raise InputError(
            f"With {option('format', options.format)}, these bases need {len(others) + 1} files "
            "to fit a machine's bed. Call `render_aid_files`, which returns them all."
        )
    return first


def render_aid_files(
    aid: str, battle: Battle | None = None, options: PrintOptions = _DEFAULTS
) -> list[bytes]:
    """An aid's files. There is one, unless bases as SVG or STL fill a machine's bed."""
    job = prepare(battle, options, aid)
    if job.aid not in ("reference", "gauges", "terrain") and job.options.format != "stl":
        check_characters([entry.ship for entry in job.entries], job.press)
    if job.options.format == "png":
        (section,) = _sections(job.aid, job)
        return [plate(section.blocks, job.title, "png", _NEWSLETTER_DOTS_PER_INCH)]
    if job.options.format != "pdf":
        from etherflyer.printing.aids.machine_bases import bases_stl, bases_svg

        return bases_stl(job) if job.options.format == "stl" else bases_svg(job)
    layout = Layout(job)
    if job.aid == "pack":
        from etherflyer.printing.aids.pack import lay_out_pack

        lay_out_pack(job, layout, _sections)
    else:
        for section in _sections(job.aid, job):
            layout.add(section)
    return [pdf_bytes(layout.pages(_commands(job)), f"{job.title}: {job.aid}")]


def _sections(aid: str, job: Job) -> list[Section]:
    """Each aid has a module and a function of its own name. Only the one wanted is loaded."""
    make: Callable[[Job], list[Section]] = getattr(
        import_module(f"etherflyer.printing.aids.{aid}"), aid
    )
    return make(job)


def _commands(job: Job) -> list[str]:
    """How the sheet was made: in full, and ever more briefly."""
    words = ["etherflyer print", job.aid]
    for name in ("paper", "card_size", "base_mm", "ink_saving", "turn", "by_post"):
        if (value := getattr(job.options, name)) != getattr(_DEFAULTS, name):
            words += (
                command_words(name, value) if name != "base_mm" else [f"--base {figure(value)}mm"]
            )
    printed = " ".join(words)
    return [" · ".join(filter(None, (job.battle.command, printed))), printed, " ".join(words[:2])]


def print_aid(
    aid: str,
    file: Path | None,
    options: PrintOptions,
    rules_file: Path | None,
    out: Path | None,
    force: bool,
) -> list[Path]:
    """Write an aid for a battle or the standard vessels. The name's ending picks the format.

    If there are several files, their names are numbered.
    """
    path = out or Path("output", f"{aid.lower()}.pdf")
    ending: Any = path.suffix[1:]  # it is checked with the other options
    options = replace(options, format=ending)
    battle = None
    if file:
        from etherflyer.service.opening import open_battle  # the standard vessels need no reader

        battle = open_battle(file, rules_file)
    elif rules_file:
        options = replace(options, rules=house_rules_in(rules_file))
    files = render_aid_files(aid, battle, options)
    paths = [path.with_stem(f"{path.stem}-{number + 1}") for number in range(len(files))]
    paths = paths if len(files) > 1 else [path]
    write_files(dict(zip(paths, files, strict=True)), force=force)
    return paths
