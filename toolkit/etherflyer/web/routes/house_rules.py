"""House rules: their form, their file, and what they do to the game."""

from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from etherflyer.battle.rule_wording import rule_changes
from etherflyer.service import rules_form
from etherflyer.service.drafts import Draft
from etherflyer.service.folder import Missing
from etherflyer.service.listing import battles_offered
from etherflyer.web.replies import InFolder, WithJobs, answer, page, picture

routes = APIRouter()


@dataclass
class Typed:
    rules: Draft
    title: str = ""  # of a new file
    file: str = ""
    version: str = ""
    scenario: str = ""  # to try them on


@routes.get("/house-rules")
def form(folder: InFolder, file: str = "") -> Response:
    opened = rules_form.open_rules(folder, file) | {"form": rules_form.rules_form(folder)}
    return page("house_rules", folder, opened=opened, battles=battles_offered(folder))


@routes.get("/house-rules/of")
def rules_of(folder: InFolder, file: str = "") -> Response:
    return answer(folder, **rules_form.open_rules(folder, file))


@routes.post("/house-rules/check")
def check(folder: InFolder, typed: Typed) -> Response:
    return answer(folder, changes=rule_changes(rules_form.rules_typed(typed.rules)))


@routes.post("/house-rules/save")
def save(folder: InFolder, typed: Typed) -> Response:
    saved = rules_form.save_rules(folder, typed.rules, typed.title, typed.file, typed.version)
    return answer(folder, file=saved)


@routes.post("/house-rules/compare")
def compare(folder: InFolder, jobs: WithJobs, typed: Typed) -> Response:
    rules = rules_form.rules_typed(typed.rules)
    battle = folder.battle(typed.scenario) if typed.scenario else None
    return JSONResponse(jobs.start(folder, "weighing.weigh_rules", rules, battle))


@routes.get("/house-rules/chart")
def chart(jobs: WithJobs, job: str) -> Response:
    result = jobs.find(job).status.get("result") or {}
    if "chart" not in result:
        raise Missing("That work has no chart.")
    return picture(result["chart"].encode())
