"""Seats that play through the server, as a browser would."""

import json
from urllib.parse import urlencode

from tests.web.battles import SKIRMISH

LATE = """
[[ship]]
id = "A2"
name = "Latecomer"
side = "Red"
class = "IV"
at = [{east}, 11]
heading = {east}
speed = 9
arrives = {turn}
"""


class Sitter:
    """The host, or with a key a seat. All that it is sent is kept in `received`."""

    def __init__(self, server, file, key=None):
        self.server, self.file, self.key, self.received = server, file, key, []

    def send(self, route, body=None, **query):
        root = f"/{self.key}/" if self.key else self.server.keyed
        path = f"{root}{route}?{urlencode(query if self.key else query | {'file': self.file})}"
        kind = {"Content-Type": "application/json"}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        reply = self.server.raw(method, path, data, **kind)
        self.received.append((route, reply.status, reply.body, reply.headers.get("content-type")))
        return reply

    def view(self, until=lambda view: True):
        view = self.send("game/view").json
        for _ in range(400):
            if until(view):
                return view
            view = self.send("game/view", seen=view["tag"]).json or view
        raise AssertionError(f"The game stayed at turn {view['turn']}.")

    def step(self, do, at=None, **body):
        return self.send("game/step", {"at": at or self.view()["at"], "do": do, **body})

    def usual_step(self, view, attack=True):
        """The step that one press of the first button takes, if this seat has any."""
        if view["slates"]:
            speeds = {row["id"]: row["usual"] for row in view["slates"][0]["rows"]}
            return {"at": view["at"], "do": "write", "speeds": speeds}
        if course := view.get("move") and view["move"]["course"]:
            plots = [one["plot"] for one in course["attacks"] if attack] + [course["plot"]]
            return {"at": view["at"], "do": "fly", "plot": plots[0]}
        return None


def begin(server, *holders, text=SKIRMISH, file="skirmish.toml", **how):
    """The host, each seat that is on a phone, and an onlooker."""
    (server.folder / file).write_text(text)
    reply = server.post("play", file=file, holders=holders, **{"brisk": True} | how)
    assert reply.status == 200, reply.text
    file = reply.json["file"]
    seats = server.get("play/seats", file=file).json
    keys = [seat["key"] for seat in seats["seats"] if "key" in seat] + [seats["onlookers"]]
    return [Sitter(server, file, key) for key in (None, *keys)]
