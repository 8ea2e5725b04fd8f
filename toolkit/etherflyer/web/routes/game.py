"""One game, for its host or for a seat. A seat can reach no other route that knows of it."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response

from etherflyer.battle.rule_wording import rule_changes, rule_notes
from etherflyer.files import values
from etherflyer.service.folder import Missing
from etherflyer.service.listing import title_of
from etherflyer.service.play import hints, screen, tabletop
from etherflyer.service.play.match import Match
from etherflyer.service.play.orders import orders_for
from etherflyer.service.play.replay import replay_of
from etherflyer.service.play.seating import CAPTAINS
from etherflyer.service.play.steps import Step, moving, must_command
from etherflyer.service.playing import Game
from etherflyer.web.replies import InFolder, WithJobs, page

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
    return page(
        "books" if battle.on_table else "play",
        folder,
        file=file,
        seated=sitter.key,
        title=title_of(battle, file or "A game"),
        orders=orders_for(battle, {one.side for one in sitter.match.held_by(sitter.key)}),
        changes=rule_changes(battle.rules),
        notes=rule_notes(battle.rules),
        advisers=[(name, CAPTAINS[name][0]) for name in hints.ADVISERS],
        notices=[],
    )


@routes.get("/replay")
def replay(folder: InFolder, sitter: Seated) -> Response:
    shown, file = replay_of(sitter.match.game), "" if sitter.key else sitter.match.file.name
    return page(
        "replay",
        folder,
        file=file,
        seated=sitter.key,
        title=title_of(shown.battle, file or "A game"),
        turns=[number for number, _ in shown.moments],
        on_table=shown.battle.on_table,
        notices=[],
    )


@routes.get("/review")
def review(sitter: Seated, jobs: WithJobs) -> Response:
    """The review that the host last asked for: its job for him, and its result for anybody."""
    with suppress(Missing):
        if (asked := sitter.match.review) and asked[0] is sitter.match.game:
            _, adviser, job = asked
            result = jobs.find(job).status.get("result")
            return JSONResponse(
                {"adviser": adviser, "result": result, "job": not sitter.key and job}
            )
    return JSONResponse({})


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
def hint(
    request: Request,
    sitter: Seated,
    at: Given,
    ships: Annotated[list[str], Body()],
    adviser: Given = "admiral",
) -> Response:
    game, mine = sitter.match.at(sitter.key, at)
    must_command(mine, *ships)
    game = game if isinstance(game, Game) and game.unwritten else moving(game, mine)
    return JSONResponse(hints.hint(game, ships, adviser, request.app.state.club.elsewhere))


@routes.post("/entry")
def entry(sitter: Seated, at: Given, of: Given) -> Response:
    return JSONResponse(tabletop.correction_form(sitter.match.at(sitter.key, at)[0], of))


@routes.get("/frame")
def frame(sitter: Seated, moment: int) -> Response:
    return JSONResponse(replay_of(sitter.match.game).frame(moment))
