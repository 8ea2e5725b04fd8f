"""How often each library's one call reads a short sheet or battle file as it was typed.

    python -m benchmarks.decoding [--tuning]

A candidate that is not installed is left out. Each is tried on a Western computer and, if it can
be told the computer's own code page, on one whose code page is the file's: `34 / 200`.
"""

import subprocess
import sys
from importlib.util import find_spec
from random import Random

from benchmarks.decoding_names import FRESH, ODD, TUNING
from etherflyer.rules import limits

FILES = 200
SHORTEST = ("name,class\r\n{},3\r\n", '[[ship]]\r\nname = "{}"\r\nclass = 3\r\n')
UNICODE = ["ascii", "utf_8", "utf-8-sig", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
DOMAINS = dict(zip(TUNING, b"uk pl ru gr tr il eg jp kr cn".split(), strict=True))
CHARDET = "chardet.detect(data, include_encodings={}, max_bytes=2**23)['encoding']"
# Each candidate's module, and an expression for the encoding of `data` on a computer with `own`.
CANDIDATES = {
    "as we call it": ("etherflyer.files.reading", "etherflyer.files.reading.detected(data, own)"),
    "chardet.detect, ten code pages": ("chardet", CHARDET.format([*UNICODE, *TUNING])),
    "chardet.detect, Western and own": ("chardet", CHARDET.format(f"[*{UNICODE}, 'cp1252', own]")),
    "charset-normalizer, Western and own": (
        "charset_normalizer",
        f"charset_normalizer.from_bytes(data, cp_isolation=[*{UNICODE}, 'cp1252', own])"
        ".best().encoding",
    ),
    "chardetng-py": ("chardetng_py", "chardetng_py.detect(data, allow_utf8=True)"),
    "chardetng-py, own domain": (
        "chardetng_py",
        f"chardetng_py.detect(data, allow_utf8=True, tld={DOMAINS}[own])",
    ),
    "faust-cchardet": ("cchardet", "cchardet.detect(data)['encoding']"),
    "UnicodeDammit, own first": (
        "bs4",
        "bs4.UnicodeDammit(data, user_encodings=['utf-8', own, 'cp1252']).original_encoding",
    ),
}


def document(chosen, rng):
    """A sheet or a battle file with these vessels."""
    if rng.random() < 0.5:
        rows = [f"{name};{rng.choice(['I', 'III', 'IV'])};{rng.randint(1, 4)}" for name in chosen]
        return "\r\n".join(["name;class;quantity", *rows, ""])
    ship = '[[ship]]\r\nname = "{}"\r\nclass = "III"\r\nat = [{}, 20]\r\nheading = 90\r\n'
    return "\r\n".join(ship.format(name, rng.randint(10, 99)) for name in chosen)


def some_of(fleets, rng):
    """One to eight names of one navy, not all of them ASCII."""
    names, chosen = rng.choice(fleets).split(","), []
    while "".join(chosen).isascii():
        chosen = rng.sample(names, rng.randint(1, min(8, len(names))))
    return chosen


def trials(navies):
    """For each column of the table: the encoding, and the texts that were saved in it."""
    rng, found = Random("decoding"), {}
    unicode = dict.fromkeys(("utf-8", "utf-8-sig", "utf-16"), sum(navies.values(), ()))
    for encoding, fleets in (unicode | navies).items():
        found[encoding] = encoding, [document(some_of(fleets, rng), rng) for _ in range(FILES)]
    names = [name for fleet in navies["cp1252"] for name in fleet.split(",") if not name.isascii()]
    found["cp1252, one ship"] = "cp1252", [form.format(name) for name in names for form in SHORTEST]
    late = "a,3\n" * (limits.FILE_BYTES // 4 - 1) + "é"
    odd = [*ODD, *(f"name,class\n{name},3\n" for name in ODD), late]
    return found | {"odd utf-8": ("utf-8", odd)}


def is_right(detect, text, encoding, own):
    data = text.encode(encoding)
    try:
        return data.decode(detect(data, own)).removeprefix("\ufeff") == text
    except (ValueError, LookupError, TypeError, AttributeError):  # it gave no usable answer
        return False


def first_call_ms(module, call):
    """Processor time to import the library and detect a plain file, in a new process."""
    code = (
        "import etherflyer.referee.validation, time; data, own = b'name,class', 'cp1252';"
        f"t = time.process_time(); import {module}; {call}; print(time.process_time() - t)"
    )
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3)) * 1e3


def main():
    columns = trials(TUNING if "--tuning" in sys.argv else FRESH)
    heads = [f"{name} ({len(texts)})" for name, (_, texts) in columns.items()]
    print("| One call |", " | ".join(heads), "| First call, ms |")
    for name, (module, call) in CANDIDATES.items():
        if not find_spec(module):
            continue
        detect = eval(f"lambda data, own: {call}", {module.split(".")[0]: __import__(module)})
        cells = []
        for encoding, texts in columns.values():
            at_home = "own" in call and encoding in DOMAINS
            computers = dict.fromkeys(["cp1252", *[encoding] * at_home])
            right = (sum(is_right(detect, t, encoding, own) for t in texts) for own in computers)
            cells.append(" / ".join(map(str, right)))
        print(f"| {name} | {' | '.join(cells)} | {first_call_ms(module, call):.0f} |", flush=True)


if __name__ == "__main__":
    main()
