"""The routes put together, and what is said when one of them refuses."""

import mimetypes
from functools import partial
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles

from etherflyer.errors import InputError
from etherflyer.rules import limits
from etherflyer.service.folder import Changed, Folder, Missing
from etherflyer.service.play.club import Club
from etherflyer.web import wording
from etherflyer.web.jobs import Jobs
from etherflyer.web.replies import page
from etherflyer.web.routes import (
    art,
    check,
    editor,
    game,
    home,
    hosting,
    house_rules,
    making,
    models,
    printing,
)

_STATUS = {Missing: 404, Changed: 409}


def application(folder: Folder, jobs: Jobs, lan: str | None = None) -> FastAPI:
    """`lan` is the site as phones reach it."""
    app = FastAPI(openapi_url=None, redirect_slashes=False, max_body_size=limits.FILE_BYTES)
    app.state.folder, app.state.jobs = folder, jobs
    app.state.club, app.state.lan = Club(folder, partial(jobs.call, folder)), lan
    wording.collect_notices()
    for module in (home, art, check, making, editor, house_rules, models, printing, game, hosting):
        app.include_router(module.routes)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise
    app.mount("/static", StaticFiles(packages=[("etherflyer.web", "static")]))
    app.add_middleware(GZipMiddleware, minimum_size=4_000, compresslevel=3)
    for fault in (InputError, OSError, RequestValidationError, 404):
        app.add_exception_handler(fault, _refused)
    return app


def _refused(request: Request, error: Any) -> Response:
    if isinstance(error, OSError):
        error = InputError(f"{error.filename or 'The folder'}: {error.strerror or error}.")
    elif isinstance(error, RequestValidationError):
        parts = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors()[:5])
        error = InputError("That is not a request that this page makes.", *parts)
    elif not isinstance(error, InputError):
        error = Missing("There is no such page.")
    folder, status = request.app.state.folder, _STATUS.get(type(error), 422)
    if "text/html" in request.headers.get("accept", ""):
        up = "../" * (request.scope["path"].count("/") - 1)
        problems = wording.problems(error, folder, whole=True)
        file = request.query_params.get("file") if status != 404 else None
        if seat := request.scope["seat"]:
            up, file = f"/{seat}/", None
        return page("refused", folder, status, problems=problems, up=up, file=file, seated=seat)
    return JSONResponse(wording.refusal(error, folder), status)
