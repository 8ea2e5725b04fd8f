"""How often each library's one call reads a short sheet or battle file as it was typed.

    python -m benchmarks.decoding

A candidate that is not installed is left out. The names were chosen by a model.
"""

import subprocess
import sys
from importlib.util import find_spec
from random import Random

from etherflyer.files.reading import ENCODINGS
from etherflyer.rules import limits

FILES = 200
# Each candidate's module, and an expression that gives the encoding of `data`.
CANDIDATES = {
    "chardet, as we call it": (
        "etherflyer.files.reading",
        "etherflyer.files.reading.detected(data)",
    ),
    "chardet.detect": ("chardet", "chardet.detect(data)['encoding']"),
    "charset-normalizer": (
        "charset_normalizer",
        f"charset_normalizer.from_bytes(data, cp_isolation={list(ENCODINGS)}).best().encoding",
    ),
    "chardetng-py": ("chardetng_py", "chardetng_py.detect(data, allow_utf8=True)"),
    "cchardet": ("cchardet", "cchardet.detect(data)['encoding']"),
}
FLEETS = {
    "cp1252": (
        "Téméraire,Dévastation,L’Épée,Léon Gambetta,Châteaurenault,Éclair,Gloire,Jauréguiberry",
        "Großer Kurfürst,König Wilhelm,Möwe,Württemberg,Lübeck,Blücher,Blitz,Preußen",
        "Cristóbal Colón,España,Cataluña,María Teresa,Pelayo,Río de la Plata,Méndez Núñez",
        "São Gabriel,Dão,Tâmega,Pátria,Vasco da Gama,Bérrio,Dona Amélia",
        "Göta,Äran,Ægir,Søløven,Blåtand,Tordenskjold,Örnen,Valkyrien",
        "Queen’s Own,Ajax – refit,Resolute,Thunderer,Phœbe,“Old Sooty”,Gnat ½ built,£5 Wonder",
    ),
    "cp1250": (
        "Błyskawica,Orzeł,Żbik,Ryś,Sęp,Ślązak,Kraków,Piłsudski,Grom,Jaskółka,Generał Haller",
        "Čechy,Přemysl,Žižka,Blaník,Vyšehrad,Plzeň,Libuše,Šumava,Praha,Havlíček",
        "Szent István,Árpád,Zrínyi,Kőrös,Győr,Tátra,Huszár,Erzsébet,Turul",
        "Šibenik,Velebit,Nebojša,Četnik,Petar Krešimir,Smeli,Dubrovnik,Korčula",
    ),
    "cp1251": (
        "Аврора,Варяг,Пётр Великий,Ослябя,Новик,Рюрик,Орёл,Князь Суворов,Жемчуг",
        "Гетьман,Київ,Дніпро,Запоріжжя,Славутич,Надежда,Дръзки",
    ),
    "cp1253": ("Αβέρωφ,Ύδρα,Σπέτσαι,Ψαρά,Έλλη,Κανάρης,Ναύαρχος Μιαούλης,Βέλος,Νίκη",),
    "cp1254": ("Yavuz,Mecidiye,Turgut Reis,Muâvenet,Şahin,Yıldırım,Ertuğrul,Barış,Göktürk",),
    "cp1255": ("אילת,חיפה,הגנה,מבטח,יפו,חנית",),
    "cp1256": ("صقر,المحروسة,إبراهيم,دمياط,الناصر,طارق",),
    "cp932": ("三笠,朝日,敷島,富士,吉野,いかづち,あけぼの",),
    "cp949": ("거북선,광개토대왕,충무공,양무호,광제호",),
    "gb18030": ("定远,镇远,致远,济远,超勇,扬威",),
}
ODD = (
    *("É", "\u200b", "☠⚓★" * 40, "三笠", "صقر ١٢", "🚀", "\x1b[2Jé" * 9, "\x1b$B", "~{ab~}"),
    *("+AGE-", "Ã©", '<meta charset="windows-1251"> é', "# coding: cp1250\né", "\x01" * 50),
    *("BM é", "MZ", "GIF89a", "ID3,é", "%PDF-", "RIFF", "OTTO é", "", "a"),
)


def document(names, rng):
    """A sheet or a battle file of one to eight vessels, not all of it ASCII."""
    chosen = []
    while "".join(chosen).isascii():
        chosen = rng.sample(names, rng.randint(1, min(8, len(names))))
    if rng.random() < 0.5:
        rows = [f"{name};{rng.choice(['I', 'III', 'IV'])};{rng.randint(1, 4)}" for name in chosen]
        return "\r\n".join(["name;class;quantity", *rows, ""])
    ship = '[[ship]]\r\nname = "{}"\r\nclass = "III"\r\nat = [{}, 20]\r\nheading = 90\r\n'
    return "\r\n".join(ship.format(name, rng.randint(10, 99)) for name in chosen)


def trials():
    """For each column of the table, the texts and the bytes that they were saved as."""
    rng = Random("decoding")
    every = sum(FLEETS.values(), ())
    found = {}
    unicode = dict.fromkeys(("utf-8", "utf-8-sig", "utf-16"), every)
    for encoding, fleets in (unicode | FLEETS).items():
        texts = [document(rng.choice(fleets).split(","), rng) for _ in range(FILES)]
        found[encoding] = [(text, text.encode(encoding)) for text in texts]
    late = "a,3\n" * (limits.FILE_BYTES // 4 - 1) + "é"
    odd = [*ODD, *(f"name,class\n{name},3\n" for name in ODD), late]
    return found | {"odd utf-8": [(text, text.encode()) for text in odd]}


def is_right(detect, text, data):
    try:
        return data.decode(detect(data)).removeprefix("\ufeff") == text
    except (ValueError, LookupError, TypeError, AttributeError):  # it gave no usable answer
        return False


def first_call_ms(module, call):
    """Processor time to import the library and detect a plain file, in a new process."""
    code = (
        "import etherflyer.referee.validation, time; data = b'name,class'; t = time.process_time();"
        f"import {module}; {call}; print(time.process_time() - t)"
    )
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)) * 1e3


def main():
    columns = trials()
    heads = [f"{name} ({len(cases)})" for name, cases in columns.items()]
    print("| One call |", " | ".join(heads), "| First call, ms |")
    for name, (module, call) in CANDIDATES.items():
        if find_spec(module):
            detect = eval(f"lambda data: {call}", {module.split(".")[0]: __import__(module)})
            right = [sum(is_right(detect, *case) for case in cases) for cases in columns.values()]
            print(f"| {name} |", *(f"{n} |" for n in right), f"{first_call_ms(module, call):.0f} |")


if __name__ == "__main__":
    main()
