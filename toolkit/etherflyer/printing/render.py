"""Any game aid, as the bytes of a file."""

from collections.abc import Callable
from importlib import import_module

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.printing.canvas.pdf import pdf_bytes
from etherflyer.printing.job import Job, check_characters, prepare, unknown
from etherflyer.printing.options import AIDS, PrintOptions
from etherflyer.printing.sheets import Layout, Section
from etherflyer.words.figures import figure

_DEFAULTS = PrintOptions()


def render_aid(aid: str, battle: Battle | None = None, options: PrintOptions = _DEFAULTS) -> bytes:
    """An aid for a battle's vessels or the standard ones. The same input gives the same bytes."""
    if problems := list(unknown("aid", aid, AIDS)):
        raise InputError(*problems)
    aid, job = aid.lower(), prepare(battle, options)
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
    make: Callable[[Job], list[Section]] = getattr(import_module(f"{__package__}.aids.{aid}"), aid)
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
    options, words = job.options, ["etherflyer print", aid]
    words += [f"--paper {options.paper}"] * (options.paper != _DEFAULTS.paper)
    words += [f"--card-size {options.card_size}"] * (options.card_size != _DEFAULTS.card_size)
    words += [f"--base {figure(options.base_mm or 0)}mm"] * (options.base_mm is not None)
    words += ["--ink-saving"] * options.ink_saving
    return " · ".join(filter(None, (job.battle.command, " ".join(words))))
