"""The folder's files, one scenario, and the rules."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from etherflyer.rules import limits
from etherflyer.service import filing, listing
from etherflyer.service.rules_form import rules_in, rules_offered
from etherflyer.service.shortcut import make_shortcut
from etherflyer.service.viewing import view
from etherflyer.web.replies import InFolder, answer, attachment, page, page_in_two

routes = APIRouter()
Given = Annotated[str, Body(embed=True)]


@routes.get("/")
def home(folder: InFolder, number: Annotated[int, Query(alias="page", ge=1)] = 1) -> Response:
    return page_in_two(
        "home",
        folder,
        stamp=folder.stamp(),
        newcomer=not any(name.endswith(".toml") for name in folder.files()),
        list_contents=partial(listing.contents, folder, number),
        number=number,
        starter=listing.STARTER,
        binned=filing.lately_binned(folder),
        limit=limits.FILE_BYTES,
        notices=[],  # those of a file are told where it is opened
    )


@routes.get("/scenario")
def scenario(folder: InFolder, file: str) -> Response:
    return page("scenario", folder, file=file, stamp=folder.stamp(file), viewed=view(folder, file))


@routes.get("/rules")
def rules(folder: InFolder, request: Request, file: str = "") -> Response:
    """A seat is shown those of its own game, whatever it asks for."""
    from etherflyer.service.rulebook import rulebook

    if key := request.scope["seat"]:
        book = rulebook(request.app.state.club.match_of(key).game.battle)
        return page("rules", folder, book=book, seated=key, file="", notices=[])
    battles, own = listing.battles_offered(folder), rules_offered(folder)
    book = rulebook(rules_in(folder, file) if file in ("", *own) else folder.battle(file))
    offered = {"House rules": own} | battles
    return page(
        "rules", folder, book=book, seated=None, file=file, offered=offered, own=file in own
    )


@routes.get("/stamp")
def stamp(folder: InFolder, file: str = "") -> Response:
    return answer(folder, stamp=folder.stamp(file))


@routes.get("/download")
def download(folder: InFolder, file: str) -> Response:
    return attachment(filing.download(folder, file))


@routes.post("/upload")
async def upload(folder: InFolder, name: str, request: Request) -> Response:
    file = await run_in_threadpool(filing.upload, folder, name, await request.body())
    return answer(folder, file=file)


@routes.post("/rename")
def rename(folder: InFolder, file: Given, to: Given, request: Request) -> Response:
    renamed = filing.rename(folder, file, to)
    request.app.state.club.forget(file)
    return answer(folder, file=renamed)


@routes.post("/copy")
def copy(folder: InFolder, file: Given) -> Response:
    return answer(folder, file=filing.copy(folder, file))


@routes.post("/delete")
def delete(folder: InFolder, file: Given, request: Request) -> Response:
    binned = filing.delete(folder, file)
    request.app.state.club.forget(file)
    return answer(folder, ticket=binned.ticket)


@routes.post("/restore")
def restore(folder: InFolder, ticket: Given, file: Given) -> Response:
    return answer(folder, file=filing.restore(folder, filing.Binned(ticket, file)))


@routes.post("/shortcut")
def shortcut(folder: InFolder) -> Response:
    return answer(folder, file=make_shortcut(folder))
