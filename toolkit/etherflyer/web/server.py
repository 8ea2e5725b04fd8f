"""Starting the page: a port on this computer alone, a fresh key, and a browser."""

import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from etherflyer.errors import InputError, option

LOOPBACK = "127.0.0.1"


def serve_folder(path: Path, port: int, browse: bool, say: Callable[[str], None]) -> None:
    """Serve until interrupted."""
    if path.exists() and not path.is_dir():
        raise InputError(f"{path}: this is a file. Name the folder that it is in.")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError:
        free = "Leave it out to be given one that is free."
        raise InputError(f"{option('port', port)} is taken or shut. {free}") from None
    with listener:
        # Connections inherit this. Without it, each small reply would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        path.mkdir(parents=True, exist_ok=True)
        site = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        # Other users can read a browser's command line, so it is given a ticket that works once.
        key, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24) if browse else None
        say(f"{site}/{key}/")
        say(f"That is the page for {path.resolve()}. Keep this window open. Ctrl-C closes it.")
        if ticket:
            threading.Thread(
                target=webbrowser.open, args=[f"{site}/{ticket}/"], daemon=True
            ).start()
        _answer(listener, path.resolve(), key, ticket)


def _answer(listener: socket.socket, root: Path, key: str, ticket: str | None) -> None:
    # These load while the browser starts. Its first request waits at the port.
    import uvicorn

    from etherflyer.service.folder import Folder
    from etherflyer.web.app import application
    from etherflyer.web.guard import Guard
    from etherflyer.web.jobs import Jobs

    port = listener.getsockname()[1]
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the workers are ended too
    sys.setswitchinterval(0.0005)  # or a quick request would queue behind a slow one at each step
    with Jobs() as jobs:
        settings = uvicorn.Config(
            Guard(application(Folder(root), jobs), hosts, key, ticket),
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(settings).run([listener])
