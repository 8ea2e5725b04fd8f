"""Starting the page: a port on this computer, any for phones, a fresh key, and a browser."""

import re
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from ipaddress import IPv4Address
from pathlib import Path

from etherflyer.errors import InputError, option
from etherflyer.words.figures import listed

LOOPBACK = "127.0.0.1"
LAN_PORT = 1889  # always the same, so that the phones find it again after a restart


def serve_folder(
    path: Path, port: int, browse: bool, say: Callable[[str], None], lan: str | None = None
) -> None:
    """Serve until interrupted. `lan` is an address for phones, or empty for one to be found."""
    if path.exists() and not path.is_dir():
        raise InputError(f"{path}: this is a file. Name the folder that it is in.")
    with ExitStack() as held:
        lan = None if lan is None else lan_address(lan)
        listeners = [held.enter_context(_listener(LOOPBACK, port or (LAN_PORT if lan else 0)))]
        port = listeners[0].getsockname()[1]
        if lan and lan != LOOPBACK:
            listeners.append(held.enter_context(_listener(lan, port)))
        path.mkdir(parents=True, exist_ok=True)
        site = f"http://{LOOPBACK}:{port}"
        # Other users can read a browser's command line, so it is given a ticket that works once.
        key, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24) if browse else None
        say(f"{site}/{key}/")
        say(f"That is the page for {path.resolve()}. Keep this window open. Ctrl-C closes it.")
        if lan:
            say(f"Phones that can reach {lan} join a game by the codes under its Seats.")
        if ticket:
            threading.Thread(
                target=webbrowser.open, args=[f"{site}/{ticket}/"], daemon=True
            ).start()
        _answer(listeners, path.resolve(), key, ticket, lan)


def lan_address(given: str) -> str:
    """One of this computer's addresses: that given, or the likeliest to be the hall's network."""
    import psutil

    up = {name for name, link in psutil.net_if_stats().items() if link.isup}
    links = (one for name, link in psutil.net_if_addrs().items() if name in up for one in link)
    own = [IPv4Address(one.address) for one in links if one.family == socket.AF_INET]
    near = [str(one) for one in own if one.is_private and not one.is_loopback]
    if given and not (given in map(str, own) or re.fullmatch(r"127\.0\.0\.[1-9]", given)):
        has = f"It has {listed(near)}." if near else "It is on no local network."
        raise InputError(f"{option('address', given)} is not this computer's. {has}")
    if not (given or near):
        raise InputError(f"{option('lan')} found no local network. Join one, or start a hotspot.")
    # Routers hand out 192.168 or 10. Virtual machines take 172, and 169.254 is a link with none.
    return given or min(
        near, key=lambda one: (one[:3] != "192", one[:3] != "10.", one[:3] == "169")
    )


def _listener(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError:
        free = "Give another." if port == LAN_PORT else "Leave it out to be given one that is free."
        raise InputError(f"{option('port', port)} is taken or shut. {free}") from None
    # Connections inherit this. Without it, each small reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _answer(
    listeners: list[socket.socket], root: Path, key: str, ticket: str | None, lan: str | None
) -> None:
    # These load while the browser starts. Its first request waits at the port.
    import uvicorn

    from etherflyer.service.folder import Folder
    from etherflyer.web.app import application
    from etherflyer.web.guard import Guard
    from etherflyer.web.jobs import Jobs

    port, names = listeners[0].getsockname()[1], (LOOPBACK, "localhost", lan or LOOPBACK)
    hosts = {f"{name}:{port}".removesuffix(":80") for name in names}
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the workers are ended too
    sys.setswitchinterval(0.0005)  # or a quick request would queue behind a slow one at each step
    with Jobs() as jobs:
        app = application(Folder(root), jobs, lan and f"http://{lan}:{port}")
        settings = uvicorn.Config(
            Guard(app, hosts, key, ticket, app.state.club.has_seat),
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(settings).run(listeners)
