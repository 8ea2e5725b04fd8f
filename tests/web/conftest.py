"""One real server for all the page's tests, with its folder emptied for each, and one browser."""

import json
import os
import shutil
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest

AXE = Path(__file__).parents[2] / "build/node/node_modules/axe-core/axe.min.js"
QUIET = "gpu quic background-networking component-update sync"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


class Server:
    def __init__(self, folder, *options, **environment):
        command = [sys.executable, "-m", "etherflyer", "serve", folder, *options]
        self.folder = folder
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
        )
        self.address = self.process.stdout.readline().strip()
        self.host, self.keyed = urlsplit(self.address)[1:3]

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def raw(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.host, timeout=120)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return Reply(reply.status, dict(reply.getheaders()), reply.read())
        finally:
            connection.close()

    def get(self, path="", **query):
        return self.raw("GET", f"{self.keyed}{path}?{urlencode(query, doseq=True)}")

    def post(self, path, **body):
        kind = {"Content-Type": "application/json"}
        return self.raw("POST", self.keyed + path, json.dumps(body), **kind)

    def wait_for(self, job, *states):
        for _ in range(3_000):
            if (status := self.get("job", job=job).json)["state"] in states:
                return status
            time.sleep(0.05)
        pytest.fail(f"The job stayed at {status}.")


@pytest.fixture(scope="session")
def start_server():
    return Server


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("page") / "folder", "--no-browser")
    yield server
    server.stop()


@pytest.fixture
def server(running):
    for path in running.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    return running


def lacking(reason):
    (pytest.fail if os.environ.get("ETHERFLYER_TEST_EVERYTHING") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        lacking("The page is not tried in a browser, as Chromium is not on the PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{what}" for what in QUIET.split())]
        with playwright.chromium.launch(executable_path=path, args=flags) as chromium:
            yield chromium


@pytest.fixture(scope="session")
def axe():
    if not AXE.exists():
        lacking("Accessibility is not checked, as axe-core is missing. .ci/run installs it.")
    return AXE.read_text("utf-8")


@pytest.fixture(params=[1280, 360], ids=["laptop", "phone"])
def page(request, browser, server):
    """A tab that must meet no script's error, break no policy and ask nothing of another host."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    size, wrong = {"width": request.param, "height": 760}, []
    touch = request.param < 400
    with browser.new_context(viewport=size, has_touch=touch, base_url=server.address) as context:
        tab = context.new_page()
        tab.on("pageerror", wrong.append)
        tab.on("console", lambda said: "Content Security" in said.text and wrong.append(said))
        tab.on("request", lambda one: server.host not in one.url and wrong.append(one.url))
        tab.on("response", lambda one: one.status >= 500 and wrong.append(one.url))
        tab.on("dialog", lambda dialog: dialog.accept())
        yield tab
    assert wrong == []
