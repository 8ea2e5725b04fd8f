"""Who may use the page. Every request passes here first, and every reply gets its policy here.

The key is the first part of each address, and never a cookie, which a browser would also send to
any other server on this computer. Behind the guard, paths have no key and links are relative.
A seat's key opens only its own game's addresses, and the host's works only on the host's computer.
"""

import re
import secrets
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from fastapi.datastructures import Headers
from fastapi.responses import PlainTextResponse, RedirectResponse, Response

POLICY = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
NO_KEY = (
    "This page needs its key. Open the whole address that `etherflyer serve` printed. "
    "It is a new one each time. If you had a seat in a game, ask the host for its code again."
)
LOOPBACK = "127.0.0.1"
FOR_SEATS = re.compile(
    r"|replay|rules|game/\w+|static/[\w.]+|art/(plan|profile|terrain|badge|frame|diagram|\w+\.ttf)"
)
# Links are relative, so a page must seem to be at the top.
_PAGES = {"": "/game/screen", "replay": "/game/replay"}


class Guard:
    def __init__(
        self,
        app: Callable[..., Awaitable[None]],
        hosts: Collection[str],
        key: str,
        ticket: str | None,
        is_seat: Callable[[str], bool],
    ) -> None:
        self._is_seat = is_seat
        self._app, self._hosts, self._key, self._ticket = app, hosts, key, ticket

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def with_policy(message: Any) -> None:
            if message["type"] == "http.response.start":
                given = list(message.get("headers", ()))
                added = POLICY | {"cache-control": "no-store"}
                own = {name.decode() for name, _ in given}
                more = [(k.encode(), v.encode()) for k, v in added.items() if k not in own]
                message = message | {"headers": given + more}
            await send(message)

        key, slash, rest = scope["path"][1:].partition("/")
        seat = key if self._is_seat(key) else None
        answer = self._from_elsewhere(Headers(scope=scope))
        if seat is None:
            answer = answer or self._not_the_host(key, scope["server"][0])
        elif not FOR_SEATS.fullmatch(rest):
            answer = answer or PlainTextResponse("A seat gives its game and nothing else.", 403)
        if not (answer or slash):
            answer = RedirectResponse(f"/{key}/")
        path = _PAGES.get(rest, f"/{rest}") if seat or rest else "/"
        await (answer or self._app)(scope | {"path": path, "seat": seat}, receive, with_policy)

    def _from_elsewhere(self, headers: Headers) -> Response | None:
        if (host := headers.get("host", "").lower()) not in self._hosts:
            return PlainTextResponse("This page does not answer to that name.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Another site may not use this page.", 403)
        return None

    def _not_the_host(self, key: str, reached: str) -> Response | None:
        if reached == LOOPBACK and self._ticket and _same(key, self._ticket):
            self._ticket = None
            return RedirectResponse(f"/{self._key}/")
        is_host = reached == LOOPBACK and _same(key, self._key)
        return None if is_host else PlainTextResponse(NO_KEY, 403)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
