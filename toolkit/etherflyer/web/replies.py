"""What a route is given, and the kinds of reply that it makes."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from etherflyer.service.filing import Download
from etherflyer.service.folder import Folder
from etherflyer.web import wording
from etherflyer.web.jobs import Jobs

# The key is new at each start, and so is every address.
KEEP = {"cache-control": "private, max-age=604800, immutable"}


async def _folder(request: Request) -> Any:
    wording.listen()
    return request.app.state.folder


async def _jobs(request: Request) -> Any:
    return request.app.state.jobs


InFolder = Annotated[Folder, Depends(_folder)]
WithJobs = Annotated[Jobs, Depends(_jobs)]


def _worded(text: str) -> Markup:
    """Words between backticks are set as code."""
    parts = enumerate(map(escape, text.split("`")))
    return Markup().join(
        Markup("<code>{}</code>").format(one) if n % 2 else one for n, one in parts
    )


def _link(page: str, **query: object) -> str:
    return f"{page}?{urlencode(query)}"


_PAGES = Environment(
    loader=PackageLoader("etherflyer.web", "pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_PAGES.filters["worded"] = _worded
_FOLD = Markup("<!-- fold -->")
_PAGES.globals |= {"fold": _FOLD, "link": _link, "label": wording.label}


def page(name: str, folder: Folder, status: int = 200, **values: Any) -> Response:
    values = {"page": name, "folder": folder.root, "notices": wording.notices(folder)} | values
    html = _PAGES.get_template(f"{name}.html").render(values)
    return HTMLResponse(html.encode(errors="replace"), status)


def page_in_two(name: str, folder: Folder, **values: Any) -> Response:
    """A page whose top is sent at once, before whatever its template calls for lower down."""
    pieces = _PAGES.get_template(f"{name}.html").generate(values, page=name, folder=folder.root)

    def halves() -> Iterator[bytes]:
        yield "".join(takewhile(lambda piece: _FOLD not in piece, pieces)).encode(errors="replace")
        yield "".join(pieces).encode(errors="replace")

    return StreamingResponse(halves(), media_type="text/html")


def answer(folder: Folder, **values: Any) -> Response:
    return JSONResponse(values | {"notices": wording.notices(folder)})


def picture(svg: bytes, keep: bool = True) -> Response:
    return Response(svg, media_type="image/svg+xml", headers=KEEP if keep else None)


def attachment(file: Download) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
    kind = "application/pdf" if file.name.endswith(".pdf") else "application/octet-stream"
    return Response(file.data, media_type=kind, headers={"content-disposition": disposition})
