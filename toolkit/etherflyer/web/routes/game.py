"""One game, for its host or for a seat. A seat can reach no other route that knows of it."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response

from etherflyer.battle.briefing import briefing
from etherflyer.files import values
from etherflyer.service.listing import title_of
from etherflyer.service.play import hints, screen, tabletop
from etherflyer.service.play.match import Match
from etherflyer.service.play.replay import Replay
from etherflyer.service.play.steps import Step, moving, must_command
from etherflyer.service.playing import Game
from etherflyer.web.replies import InFolder, page

routes = APIRouter(prefix="/game")
# A seat asks again at once. So no connection is held for long, by a phone asleep or a server that
# is closing, and a file that is changed elsewhere is noticed.
WAIT_SECONDS = 1.5


class Sitter(NamedTuple):
    match: Match
    key: str | None  # None is the host


def _sitter(request: Request, folder: InFolder, file: str = "") -> Sitter:
    club, key = request.app.state.club, request.scope["seat"]
    return Sitter(club.match_of(key) if key else club.match(file), key)


Seated = Annotated[Sitter, Depends(_sitter)]
Given = Annotated[str, Body(embed=True)]


@routes.get("/screen")
def board(folder: InFolder, sitter: Seated) -> Response:
    battle, file = sitter.match.game.battle, "" if sitter.key else sitter.match.file.name
    orders = [one for one in briefing(battle).sections if one.key in ("orders", "victory")]
    title = title_of(battle, file or "A game")
    name = "books" if battle.on_table else "play"
    return page(name, folder, file=file, seated=sitter.key, title=title, orders=orders, notices=[])


@routes.get("/replay")
def replay(folder: InFolder, sitter: Seated) -> Response:
    shown, file = Replay(sitter.match.game), "" if sitter.key else sitter.match.file.name
    title, turns = title_of(shown.battle, file or "A game"), [n for n, _ in shown.moments]
    return page(
        "replay", folder, file=file, seated=sitter.key, title=title, turns=turns, notices=[]
    )


@routes.get("/view")
async def view(request: Request, folder: InFolder, seen: str = "", file: str = "") -> Response:
    """The seat's view, as soon as it is not the one that was `seen`.

    A hall's phones ask this all the time, so it takes a thread only when the file must be read.
    """
    key, changed = request.scope["seat"], asyncio.Event()
    match = request.app.state.club.at_hand(key, file) if seen else None
    if not (match and match.ready(key)):
        match, _ = await run_in_threadpool(_sitter, request, folder, file)
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    match.listeners[wake] = key
    try:
        tag, data = match.ready(key) or await run_in_threadpool(match.view, key)
        if tag == seen:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), WAIT_SECONDS)
                tag, data = match.ready(key) or await run_in_threadpool(match.view, key)
    finally:
        del match.listeners[wake]
    return Response(b"null" if tag == seen else data, media_type="application/json")


@routes.post("/step")
def step(sitter: Seated, step: Step) -> Response:
    sitter.match.take(sitter.key, step)
    return JSONResponse({})


@routes.post("/course")
def course(
    sitter: Seated,
    at: Given,
    plot: Given = "",
    to: Annotated[Any, Body()] = None,
    facing: Annotated[float | None, Body(ge=0, le=360)] = None,
) -> Response:
    game = moving(*sitter.match.at(sitter.key, at))
    if to is None:
        return JSONResponse(screen.course_written(game, plot))
    return JSONResponse(screen.course_to(game, values.place(to), facing))


@routes.post("/hint")
def hint(sitter: Seated, at: Given, ships: Annotated[list[str], Body()]) -> Response:
    game, mine = sitter.match.at(sitter.key, at)
    if isinstance(game, Game) and game.unwritten:
        must_command(mine, *ships)
        return JSONResponse(hints.speeds_hint(game, ships))
    return JSONResponse(hints.move_hint(moving(game, mine)))


@routes.post("/entry")
def entry(sitter: Seated, at: Given, of: Given) -> Response:
    return JSONResponse(tabletop.correction_form(sitter.match.at(sitter.key, at)[0], of))


@routes.get("/frame")
def frame(sitter: Seated, moment: int) -> Response:
    return JSONResponse(Replay(sitter.match.game).frame(moment))
