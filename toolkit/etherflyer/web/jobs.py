"""Long work, done in other processes so that it holds up no request, not even while compiling.

A worker is kept for the next job, with the simulator loaded. A job is cancelled at its next report
of progress, so a compile that has begun is never wasted.
"""

import logging
import multiprocessing
import secrets
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Self

from etherflyer.errors import InputError
from etherflyer.service.folder import Folder, Missing
from etherflyer.web import wording

WORKERS, JOBS_KEPT = 3, 100
FAILED = {
    "state": "refused",
    "problems": [{"text": "That stopped unexpectedly. The terminal has the cause.", "field": ""}],
}


class _Cancelled(BaseException):
    pass


@dataclass
class Job:
    # Its state is waiting, working or compiling, and in the end done, refused or cancelled.
    status: dict[str, Any] = field(default_factory=lambda: {"state": "waiting"})
    cancelled: bool = False


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._places = threading.Semaphore(WORKERS)
        self._idle: list[Any] = []
        self._starting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._starting.acquire()  # for good, or a captain would start another as these are ended
        for worker in multiprocessing.active_children():
            worker.terminate()

    def start(self, folder: Folder, function: str, *arguments: object) -> dict[str, str]:
        """Call a service function, named `module.function`, whose last argument is progress."""
        job = self._jobs[name := secrets.token_hex(8)] = Job()
        for old in list(self._jobs)[:-JOBS_KEPT]:
            self._jobs.pop(old, None)
        task = folder, function, arguments
        threading.Thread(target=self._attend, args=(job, task), daemon=True).start()
        return {"job": name}

    def call(self, folder: Folder, function: str, *arguments: object) -> Any:
        """As `start`, but with no queue, and waiting for the result."""
        self._run(job := Job(), (folder, function, arguments))
        if job.status["state"] != "done":
            raise InputError(*(problem["text"] for problem in job.status["problems"]))
        return job.status["result"]

    def find(self, name: str) -> Job:
        if name not in self._jobs:
            raise Missing("That work is no longer going on. Start it again.")
        return self._jobs[name]

    def _attend(self, job: Job, task: object) -> None:
        with self._places:
            self._run(job, task)

    def _run(self, job: Job, task: object) -> None:
        try:
            (pipe := self._worker()).send(task)
            while (status := pipe.recv())["state"] in ("working", "compiling"):
                job.status = status
                pipe.send(job.cancelled)
            self._idle.append(pipe)
            job.status = status
        except (EOFError, OSError):
            job.status = FAILED

    def _worker(self) -> Any:
        with suppress(IndexError):
            while (pipe := self._idle.pop()).poll():  # an idle one speaks only by dying
                pipe.close()
            return pipe
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with self._starting:
            context.Process(target=_work, args=[theirs], daemon=True).start()
        theirs.close()
        return ours


class _Compiling(logging.Handler):
    """The simulator logs a line as it begins to compile."""

    def __init__(self, report: Callable[..., None]) -> None:
        super().__init__()
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        self._report(state="compiling")


def _work(pipe: Any) -> None:
    def report(**status: object) -> None:
        pipe.send(status)
        if pipe.recv():
            raise _Cancelled

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends its workers
    wording.collect_notices()
    logging.getLogger("etherflyer.playtest.jit").addHandler(_Compiling(report))
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(report, *pipe.recv()))


def _outcome(
    report: Callable[..., None], folder: Folder, function: str, arguments: tuple[object, ...]
) -> dict[str, Any]:
    def progress(done: int, total: int) -> None:
        report(state="working", done=done, total=total)

    wording.listen()
    try:
        progress(0, 0)
        module, name = function.rsplit(".", 1)
        result = getattr(import_module(f"etherflyer.service.{module}"), name)(*arguments, progress)
    except _Cancelled:
        return {"state": "cancelled"}
    except InputError as error:
        return {"state": "refused", **wording.refusal(error, folder)}
    except (EOFError, ConnectionError):
        raise  # the server has gone
    except Exception:
        traceback.print_exc()
        return FAILED
    return {"state": "done", "result": result, "notices": wording.notices(folder)}
