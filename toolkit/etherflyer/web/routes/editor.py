"""A scenario's set-up, changed and weighed."""

from dataclasses import dataclass, replace

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from etherflyer.battle.model import Battle
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.service import editing
from etherflyer.service.drafts import Draft
from etherflyer.service.folder import Folder
from etherflyer.service.rules_form import rules_form
from etherflyer.web.replies import InFolder, WithJobs, answer, page

routes = APIRouter()


@dataclass
class Edit:
    file: str
    draft: Draft
    version: str = ""
    tilt: str = ""
    keep_ships: bool = False

    def battle(self, folder: Folder) -> Battle:
        return editing.battle_in(folder, self.file, self.draft, self.version)


@routes.get("/edit")
def editor(folder: InFolder, file: str) -> Response:
    from etherflyer.service.designing import vessels_to_add

    opened = {"stamp": folder.stamp(file), **editing.open_draft(folder, file)}
    opened |= {"form": rules_form(folder)}
    return page("edit", folder, file=file, opened=opened, vessels=vessels_to_add(folder))


@routes.post("/edit/check")
def check(folder: InFolder, edit: Edit) -> Response:
    return answer(folder, **editing.summary(edit.battle(folder)))


@routes.post("/edit/weigh")
def weigh(folder: InFolder, jobs: WithJobs, edit: Edit) -> Response:
    return JSONResponse(jobs.start(folder, "weighing.weigh", edit.battle(folder)))


@routes.post("/edit/fair")
def make_fair(folder: InFolder, jobs: WithJobs, edit: Edit) -> Response:
    given = edit.battle(folder), edit.tilt, edit.keep_ships
    return JSONResponse(jobs.start(folder, "weighing.make_fair", *given))


@routes.post("/edit/compare")
def compare(folder: InFolder, jobs: WithJobs, edit: Edit) -> Response:
    battle = edit.battle(folder)
    without = replace(battle, rules=STANDARD_RULES)
    return JSONResponse(jobs.start(folder, "weighing.weigh_rules", battle.rules, without))


@routes.post("/edit/save")
def save(folder: InFolder, edit: Edit) -> Response:
    return answer(folder, file=editing.save_draft(folder, edit.file, edit.draft, edit.version))


@routes.post("/edit/copy")
def save_copy(folder: InFolder, edit: Edit) -> Response:
    return answer(folder, file=editing.save_copy(folder, edit.file, edit.draft, edit.version))
