"""Type and engravings. The printing layer is loaded only when a picture is wanted."""

from importlib import import_module
from importlib.resources import files
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import Response

from etherflyer.battle.model import TerrainKind
from etherflyer.files.values import parse_class
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.web.replies import KEEP, InFolder, picture

routes = APIRouter(prefix="/art")
Side = Annotated[int, Query(ge=0, lt=limits.SIDES)]
FONTS = {
    "display": ("fontpkg_abril_fatface", "AbrilFatface-Regular"),
    "text": ("fontpkg_spectral", "Spectral-Regular"),
    "italic": ("fontpkg_spectral", "Spectral-Italic"),
    "bold": ("fontpkg_spectral", "Spectral-Bold"),
}


def _artwork() -> Any:
    return import_module("etherflyer.service.artwork")


@routes.get("/{face}.ttf")
def font(face: Literal["display", "text", "italic", "bold"]) -> Response:
    package, name = FONTS[face]
    data = (files(package) / "files" / f"{name}.ttf").read_bytes()
    return Response(data, media_type="font/ttf", headers=KEEP)


@routes.get("/plan")
def plan(vessel: str, civilian: bool = False, side: Side = 0, fort: bool = False) -> Response:
    return picture(_artwork().plan(parse_class(vessel), civilian, side, fort))


@routes.get("/terrain")
def terrain(kind: TerrainKind, number: int, large: bool = False) -> Response:
    return picture(_artwork().terrain(kind, number % limits.TERRAIN, large))


@routes.get("/profile")
def profile(vessel: str, civilian: bool = False) -> Response:
    return picture(_artwork().profile(parse_class(vessel), civilian))


@routes.get("/badge")
def badge(side: Side = 0) -> Response:
    return picture(_artwork().badge(side))


@routes.get("/frame")
def frame() -> Response:
    return picture(_artwork().frame())


@routes.get("/frontispiece")
def frontispiece() -> Response:
    return picture(_artwork().frontispiece())


@routes.get("/diagram")
def diagram(
    of: Literal["moving", "firing"],
    arc: Annotated[float, Query(ge=0, le=180)] = STANDARD_RULES.arc,
    fraction: Annotated[float, Query(ge=0, le=1)] = STANDARD_RULES.end_on_fraction,
) -> Response:
    return picture(_artwork().arcs(arc, fraction) if of == "firing" else _artwork().turning())


@routes.get("/map")
def small_map(folder: InFolder, file: str, version: str = "") -> Response:
    return picture(_artwork().small_map(folder.battle(file)), keep=bool(version))
