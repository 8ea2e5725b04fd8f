"""Making a scenario in a folder, as one file. Its pack is printed when it is wanted."""

from etherflyer.files.battle.writer import battle_text
from etherflyer.generate.request import Request
from etherflyer.playtest.report import Progress
from etherflyer.service.folder import Folder
from etherflyer.service.generating import generate


def commission(folder: Folder, request: Request, progress: Progress) -> dict[str, str]:
    battle = generate(request, progress)
    progress(1, 1)  # a last chance to be cancelled
    return {"file": folder.add(battle.title or "Scenario", ".toml", battle_text(battle).encode())}
