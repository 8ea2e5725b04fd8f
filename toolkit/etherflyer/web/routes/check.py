"""A move, checked by touch."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.responses import JSONResponse, Response

from etherflyer.service.listing import battles_offered
from etherflyer.service.plotting import Gesture, advise_on, rule_on
from etherflyer.service.rules_form import rules_offered
from etherflyer.service.setting import Setting, position_of
from etherflyer.web.replies import InFolder, answer, page

routes = APIRouter()


@routes.get("/check")
def board(folder: InFolder, file: str = "") -> Response:
    stamp = folder.stamp(file) if file else ""
    position_of(folder, Setting(file))
    return page(
        "check",
        folder,
        file=file,
        stamp=stamp,
        battles=battles_offered(folder),
        rules=rules_offered(folder),
    )


@routes.post("/check/position")
def position(folder: InFolder, setting: Annotated[Setting, Body(embed=True)]) -> Response:
    return JSONResponse(position_of(folder, setting).data())


@routes.post("/check/verdict")
def verdict(folder: InFolder, setting: Setting, gesture: Gesture) -> Response:
    return JSONResponse(rule_on(position_of(folder, setting), gesture))


@routes.post("/check/advice")
def advice(folder: InFolder, setting: Setting, plot: Annotated[str, Body()]) -> Response:
    return answer(folder, offers=advise_on(position_of(folder, setting), plot))
