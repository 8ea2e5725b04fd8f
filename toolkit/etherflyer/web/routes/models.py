"""A player's sheets of models, and his designs."""

from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends
from fastapi.responses import Response

from etherflyer.rules import limits
from etherflyer.service import designing, model_sheets
from etherflyer.service.designing import Sketch
from etherflyer.service.listing import names_of
from etherflyer.service.rules_form import rules_offered
from etherflyer.web.replies import InFolder, answer, page, picture

routes = APIRouter()


@dataclass
class Cells:
    rows: model_sheets.Grid
    file: str = ""
    version: str | None = None


@dataclass
class InFile:
    file: str = ""
    version: str = ""
    was: str = ""  # the design's name there


@routes.get("/models")
def models(folder: InFolder) -> Response:
    sheets, files = names_of(folder, "sheet"), designing.design_files(folder)
    limit, stamp = limits.FILE_BYTES, folder.stamp()
    return page("models", folder, stamp=stamp, limit=limit, sheets=sheets, files=files)


@routes.get("/sheet")
def sheet(folder: InFolder, file: str = "", tab: int | None = None) -> Response:
    stamp = folder.stamp(file) if file else ""
    opened = asdict(model_sheets.open_sheet(folder, file, tab))
    return page("sheet", folder, file=file, stamp=stamp, sheet=opened)


@routes.post("/sheet/read")
def understand(folder: InFolder, cells: Cells) -> Response:
    return answer(
        folder, models=model_sheets.understand(folder, cells.file, cells.rows, cells.version)
    )


@routes.post("/sheet/save")
def save_sheet(folder: InFolder, cells: Cells) -> Response:
    saved = model_sheets.save_sheet(folder, cells.file, cells.rows, cells.version)
    return answer(folder, file=saved)


@routes.get("/design")
def designer(folder: InFolder, file: str = "", name: str = "") -> Response:
    opened = designing.open_design(folder, file, name)
    return page("design", folder, **opened, rules=rules_offered(folder))


@routes.post("/design/appraise")
def appraise(folder: InFolder, sketch: Sketch) -> Response:
    return answer(folder, **designing.appraise(folder, sketch))


@routes.get("/design/card")
def card(folder: InFolder, sketch: Annotated[Sketch, Depends()]) -> Response:
    return picture(designing.card_for(folder, sketch), keep=not sketch.rules)


@routes.post("/design/save")
def save_design(folder: InFolder, sketch: Sketch, place: InFile) -> Response:
    saved = designing.save_design(folder, place.file, place.version, sketch, place.was)
    return answer(folder, file=saved)


@routes.post("/design/remove")
def remove_design(folder: InFolder, place: Annotated[InFile, Body(embed=True)]) -> Response:
    designing.remove_design(folder, place.file, place.version, place.was)
    return answer(folder)
