"""What only a game's host may do: start it, and give out its seats."""

import io
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Request
from fastapi.responses import JSONResponse, Response

from etherflyer.service.folder import Missing
from etherflyer.service.listing import STARTER, progress_of, title_of
from etherflyer.service.play.club import Club, Start
from etherflyer.service.play.seating import CAPTAINS, HERE, PHONE, commands_of
from etherflyer.web.replies import InFolder, WithJobs, page, picture
from etherflyer.web.routes.game import Sitter, board

routes = APIRouter()
PEOPLE = {HERE: "A player at this screen", PHONE: "A player on a phone"}
HOLDERS = PEOPLE | {name: f"{words}: {wins} in 100" for name, (words, wins) in CAPTAINS.items()}


async def _club(request: Request) -> Any:
    return request.app.state.club


InClub = Annotated[Club, Depends(_club)]
Given = Annotated[str, Body(embed=True)]


@routes.get("/play")
def play(folder: InFolder, club: InClub, request: Request, file: str) -> Response:
    if club.is_seated(file):
        return board(folder, Sitter(club.match(file), None))
    battle = folder.battle(file)
    return page(
        "start",
        folder,
        file=file,
        title=title_of(battle, file),
        progress=progress_of(battle),
        on_table=battle.on_table,
        commands=commands_of(battle),
        holders=HOLDERS,
        teach=file == STARTER,
        lan=request.app.state.lan,
    )


@routes.post("/play")
def start(folder: InFolder, club: InClub, start: Start) -> Response:
    return JSONResponse({"file": club.start(start)})


@routes.post("/play/rematch")
def rematch(folder: InFolder, club: InClub, file: Given) -> Response:
    seats = club.match(name := club.rematch(file)).seating.seats
    return JSONResponse({"file": name, "phones": any(seat.holder == PHONE for seat in seats)})


@routes.post("/play/review")
def review(
    folder: InFolder,
    club: InClub,
    jobs: WithJobs,
    file: Given,
    adviser: Annotated[Literal["sea-lord", "admiral"], Body()],
) -> Response:
    match = club.match(file)
    game = match.game
    begun = jobs.start(folder, "play.second_thoughts.review", game.battle, match.judged(), adviser)
    match.review = game, adviser, begun["job"]
    return JSONResponse(begun)


@routes.post("/play/again")
def try_again(folder: InFolder, club: InClub, file: Given) -> Response:
    club.match(file).try_again()
    return JSONResponse({})


@routes.get("/play/seats")
def seats(folder: InFolder, club: InClub, request: Request, file: str) -> Response:
    match, site = club.match(file), _site(request)
    rows = [
        {"name": command.name, "holder": seat.holder}
        | ({"key": seat.key} if seat.holder == PHONE else {})
        for command, seat in zip(match.commands, match.seating.seats, strict=True)
    ]
    holders = PEOPLE if match.game.battle.on_table else HOLDERS
    found = {"seats": rows, "onlookers": match.seating.onlookers, "holders": holders}
    return JSONResponse(found | {"site": site, "lan": bool(request.app.state.lan)})


@routes.post("/play/seat")
def hand_over(
    folder: InFolder, club: InClub, file: Given, holder: Given, command: Annotated[int, Body()]
) -> Response:
    club.hand_over(file, command, holder)
    return JSONResponse({})


@routes.get("/play/code")
def code(club: InClub, request: Request, key: str) -> Response:
    import segno

    if not club.has_seat(key):
        raise Missing("There is no such seat.")
    qr = segno.make_qr(f"{_site(request)}/{key}/")
    qr.save(drawn := io.BytesIO(), kind="svg", omitsize=True, light="white")
    return picture(drawn.getvalue(), keep=False)


def _site(request: Request) -> str:
    return request.app.state.lan or f"http://{request.headers['host']}"
