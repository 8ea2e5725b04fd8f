"""Problems and notices in the page's words, each with the field that it belongs beside."""

import os
import re
import warnings
from contextvars import ContextVar
from typing import Any

from etherflyer.errors import InputError, InputWarning, Unmet
from etherflyer.printing.options import PRINT_OPTIONS
from etherflyer.service.folder import Folder
from etherflyer.service.options import OPTIONS, command_words
from etherflyer.service.request_form import as_typed
from etherflyer.words.figures import capital

# An option that is not here is called by its name.
_LABELS = {
    "people": "Who is coming",
    "minutes": "Time",
    "ships": "Vessels a side",
    "players": "Players a side",
    "points": "Points a side",
    "collection": "Your models",
    "designs": "Your designs",
    "against": "Against this fleet",
    "shared": "Share the models",
    "all_models": "Use every model",
    "mirror": "Matching fleets",
    "tilt": "Share of the wins",
    "rules_file": "House rules",
}

_heard: ContextVar[list[InputWarning]] = ContextVar("notices")


def label(name: str) -> str:
    return _LABELS.get(name) or capital(name.replace("_", " "))


def collect_notices() -> None:
    """From now on, keep each notice for the request or the job that gave rise to it."""
    show = warnings.showwarning

    def keep(message: Any, *more: Any) -> None:
        if isinstance(message, InputWarning):
            _heard.get([]).append(message)
        else:
            show(message, *more)

    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = keep  # type: ignore[assignment]


def listen() -> None:
    _heard.set([])


def notices(folder: Folder) -> list[str]:
    told = (one["text"] for each in _heard.get([]) for one in problems(each, folder, whole=True))
    return list(dict.fromkeys(told))


def refusal(error: InputError, folder: Folder) -> dict[str, Any]:
    if isinstance(error, Unmet):
        reason = problems(InputError(error.reason), folder, whole=True)
        return {"problems": reason, "offers": list(map(_offer, error.offers))}
    return {"problems": problems(error, folder)}


def problems(
    error: InputError | InputWarning, folder: Folder, whole: bool = False
) -> list[dict[str, str]]:
    """Beside its field a problem need not begin by naming it, unless it is wanted `whole`."""
    fields = error.worded(lambda name, value: f"\2{value if name == 'field' else name}\3")
    found = []
    for marked, text in zip(fields, error.worded(_spelt), strict=True):
        field = re.search("\2(.*?)\3", marked)
        if not whole and re.match("\2[^\3]*\3: ", marked):
            text = capital(text.partition(": ")[2])
        text = text.replace(f"{folder.root}{os.sep}", "")
        found.append({"text": text, "field": field[1] if field else ""})
    return found


def _spelt(name: str, value: object) -> str:
    if name in OPTIONS or name == "kind":
        typed = "" if value is None else as_typed(name, value)
        return f"“{label(name)}”" + f" set to {typed}" * bool(typed)
    if name == "fonts":
        return "“Fonts” on the Print page, which lists the TrueType fonts in your folder"
    if name in PRINT_OPTIONS:
        return f"“{PRINT_OPTIONS[name].label}”" + f" set to {value}" * (value is not None)
    if name in ("field", "aid", "format"):
        return f"“{capital(str(value if name == 'field' else name))}”"
    return f"`{' '.join(command_words(name, value))}` on the command line"


def _offer(changes: dict[str, Any]) -> dict[str, Any]:
    fields = {name: as_typed(name, value) for name, value in changes.items()}
    fields |= {"kind": changes["kind"]} if "kind" in changes else {}
    parts = []
    for name, typed in fields.items():
        shown = ("yes" if changes[name] else "no") if isinstance(changes[name], bool) else typed
        parts.append(f"{label(name)}: {shown}" if shown else f"Leave out “{label(name)}”")
    return {"words": "; ".join(parts), "fields": fields}
