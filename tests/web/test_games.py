"""Games through the server: seats, secrets, and losing nothing."""

import html
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from etherflyer import api
from etherflyer.errors import InputError
from etherflyer.service.play.tabletop import entry_key
from etherflyer.web.server import lan_address
from tests.web.battles import ROUGH, SKIRMISH
from tests.web.games import LATE, Sitter, begin

BY_POST = SKIRMISH + '\n[[turn]]  # by post\n[[turn.order]]\nship = "A1"  # mine\nspeed = 9\n'


def saved(sitter):
    return api.load_battle(sitter.server.folder / sitter.file)


def revealed(server):
    """B1 is the slower, and so is about to move."""
    host, red, blue, onlooker = begin(server, "phone", "phone")
    red.step("write", speeds={"A1": 12})
    blue.step("write", speeds={"B1": 8})
    return host, red, blue, onlooker


def test_a_game_by_post_goes_on_in_its_own_file_against_a_captain(server):
    host, _ = begin(server, "here", "admiral", text=BY_POST)
    assert host.file == "skirmish.toml" and host.view()["turn"] == 2
    while not (view := host.view(lambda v: v["result"] or host.usual_step(v)))["result"]:
        assert host.send("game/step", host.usual_step(view)).status in (200, 409)
    ruling, text = api.play_battle(saved(host)), (server.folder / host.file).read_text()
    assert ruling.legal and ruling.standing.ending
    shown = [float(side["score"]) for side in view["scores"]]
    assert shown == pytest.approx(list(ruling.standing.score.values()), abs=0.051)
    assert all(note in text for note in ("# by post", "# mine", "# measured twice"))


def test_a_new_game_leaves_its_scenario_alone_and_has_fresh_dice(server):
    host, _ = begin(server, "here", "here", text=(text := "dice_seed = 4\n" + SKIRMISH))
    assert (server.folder / "skirmish.toml").read_text() == text
    assert saved(host).dice_seed is None


def test_what_a_seat_receives_does_not_depend_on_any_secret(server):
    def received(speed, east, turn, seed):
        begun = '[unfinished]\nturn = 1\n[[unfinished.order]]\nship = "A1"\n'
        text = f"format = 2\ndice_seed = {seed}\n{SKIRMISH}{LATE.format(east=east, turn=turn)}"
        _, red, blue, onlooker = begin(
            server, "phone", "phone", text=f"{text}{begun}speed = {speed}\n"
        )
        own = red.step("back").status, red.view()["slates"][0]["secrets"]
        red.step("write", speeds={"A1": speed})

        def pry():
            for one in (blue, onlooker):
                at = one.view()["at"]
                for route in ("", "rules", "download", "scenario", "art/map", "print/file"):
                    one.send(route, file=one.file)
                for route in ("game/screen", "game/replay", "play/seats", "stamp"):
                    one.send(route, file=one.file)
                one.send("game/frame", moment=1)
                for ships in (["B1"], ["A1"], ["A2"]):
                    one.send("game/hint", {"at": at, "ships": ships})
                one.send("game/course", {"at": at, "to": [15, 11]})
                one.send("game/course", {"at": at, "plot": "fire A2"})
                one.step("write", speeds={"A1": 12})

        pry()
        red.step("back")
        red.step("write", speeds={"A1": 12})
        blue.step("write", speeds={"B1": 8})
        pry()
        blue.step("fly", plot="4")
        pry()
        return own, blue.received + onlooker.received

    (own, one), (other_own, other) = received(9, 15, 2, 1111), received(15, 95, 3, 2222)
    assert own != other_own and own[0] == 200
    assert one == other
    assert {status for _, status, *_ in one} >= {200, 403, 422}


def test_a_seat_has_its_command_and_nothing_else(server):
    host, red, blue, onlooker = revealed(server)
    for route in ("home", "download", "play/seats", "play/code", "static/../download", "job"):
        assert red.send(route, file=host.file).status == 403
    assert red.send("play/seat", {"file": host.file, "command": 1, "holder": "here"}).status == 403
    for other in (red, onlooker, host):
        assert "do not command B1" in other.step("fly", plot="4").text
    second, _ = begin(server, "here", "here", file="other.toml")
    assert blue.send("game/view", file=second.file).json["mover"] == "B1"
    assert blue.step("fly", plot="4").status == 200


def test_a_seat_is_revoked_or_handed_to_a_captain(server):
    host, red, blue, onlooker = revealed(server)
    server.post("play/seat", file=host.file, command=0, holder="phone")
    server.post("play/seat", file=host.file, command=-1, holder="phone")
    assert red.send("game/view").status == onlooker.send("game/view").status == 403
    key = server.get("play/seats", file=host.file).json["seats"][0]["key"]
    assert server.get("play/code", key=key).body.count(b"<svg") == 1
    server.post("play/seat", file=host.file, command=1, holder="admiral")
    assert Sitter(server, host.file, key).view(lambda view: view["move"])["mover"] == "A1"
    assert blue.send("").status == 403


def test_seats_follow_a_rename_and_end_with_the_file(server):
    host, red, *_ = revealed(server)
    name = server.post("rename", file=host.file, to="Friday").json["file"]
    assert red.view()["mover"] == "B1"
    server.post("restore", file=name, ticket=server.post("delete", file=name).json["ticket"])
    assert (server.folder / name).exists() and red.send("game/view").status == 403


def test_a_seat_can_load_all_that_its_pages_name(server):
    _, red, *_ = revealed(server)
    for route in ("", "rules"):
        named = set(re.findall(r'(?:src|href)="([^"#]+)"', red.send(route).text))
        paths = (f"/{red.key}/{html.unescape(one).removeprefix('./')}" for one in named)
        assert {server.raw("GET", path).status for path in paths} == {200}


def test_a_double_tap_is_one_step_and_one_roll(server):
    host, _, blue, _ = revealed(server)
    at = blue.view()["at"]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: blue.step("fly", at, plot="fire A1 1"), range(6)))
    assert sorted(reply.status for reply in replies) == [200] + [409] * 5
    assert all("moved on" in reply.text for reply in replies if reply.status == 409)
    assert len(api.start_game(saved(host)).ruling.shots) == 1


def test_an_illegal_step_is_refused_with_its_rule(server):
    host, red, blue, _ = begin(server, "phone", "phone")
    assert "rule 5" in red.step("write", speeds={"A1": 2}).text
    assert red.step("fly", plot="6").status == 409
    red.step("write", speeds={"A1": 12})
    blue.step("write", speeds={"B1": 8})
    before = saved(host)
    assert "2,000 characters" in blue.step("fly", plot="0 " * 999).text
    assert "rule 7" in blue.step("fly", plot="9").text
    assert saved(host) == before


def test_a_move_is_taken_back_only_until_dice_a_secret_or_another_player(server):
    host, red, blue, _ = revealed(server)
    assert blue.step("back").status == 422  # the speeds have been shown
    before = saved(host)
    blue.step("fly", plot="R 2")
    assert red.step("back").status == 422
    assert blue.view()["back"] == "Take back B1" and blue.step("back").status == 200
    assert saved(host) == before
    blue.step("fly", plot="4")
    red.step("fly", plot="6")
    assert blue.step("back").status == 422
    blue.step("fly", plot="fire A1 4")
    assert blue.step("back").status == red.step("back").status == 422


def test_a_killed_server_loses_nothing_and_rolls_nothing_again(start_server, tmp_path):
    first = start_server(tmp_path, "--no-browser")
    try:
        host, _, blue, _ = revealed(first)
        at = blue.view()["at"]
        blue.step("fly", plot="fire A1 4")
        seen = blue.view()
    finally:
        first.process.kill()
        first.stop()
    blue.server = second = start_server(tmp_path, "--no-browser")
    try:
        assert blue.view() == seen and seen["events"][0]["dice"]
        assert blue.step("fly", at, plot="fire A1 4").status == 409
        assert "static/play.js" in second.get("play", file=host.file).text
    finally:
        second.stop()


def test_a_fault_in_the_file_is_not_quoted_to_a_seat(server):
    host, red, *_ = revealed(server)
    text = (path := server.folder / host.file).read_text()
    path.write_text(text.replace("[60, 30]", "[600, 31]"))
    assert "Ask the host" in red.send("game/view").text
    assert "off the" in host.send("game/view").text
    path.write_text(text)
    assert red.view()["mover"] == "B1"


@pytest.mark.skipif(sys.platform != "linux", reason="a second loopback address stands for the hall")
def test_phones_reach_seats_and_never_the_host_s_page(start_server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    hall = ("--lan", "--address", "127.0.0.2", "--port", str(port))
    server = start_server(tmp_path, "--no-browser", *hall)
    try:
        host, red, _ = begin(server, "phone", "here")
        assert server.get("play/seats", file=host.file).json["site"] == f"http://127.0.0.2:{port}"
        server.host = f"127.0.0.2:{port}"
        assert red.view()["slates"][0]["name"] == "Red"
        assert server.get().status == 403
        assert server.raw("GET", server.keyed, Host=f"127.0.0.1:{port}").status == 403
    finally:
        server.stop()


def test_the_hall_s_address_is_preferred_to_a_virtual_machine_s(monkeypatch):
    def having(*addresses):
        links = {a: [SimpleNamespace(family=socket.AF_INET, address=a)] for a in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: links)
        up = dict.fromkeys(addresses, SimpleNamespace(isup=True))
        monkeypatch.setattr(psutil, "net_if_stats", lambda: up)

    having("127.0.0.1", "172.17.0.1", "192.168.1.20")
    assert (lan_address(""), lan_address("172.17.0.1")) == ("192.168.1.20", "172.17.0.1")
    with pytest.raises(InputError, match="is not this computer's"):
        lan_address("192.168.1.21")
    having("127.0.0.1")
    with pytest.raises(InputError, match="no local network"):
        lan_address("")


def test_at_the_table_a_secret_speed_changes_nothing_that_others_receive(server):
    def received(speed, east):
        for path in server.folder.glob("*.toml"):
            path.unlink()
        text = SKIRMISH + LATE.format(east=east, turn=3)
        host, red, *others = begin(server, "phone", "phone", text=text, on_table=True)
        assert red.step("write", speeds={"A1": speed}).status == 200
        key = entry_key(0, saved(host).log[0])
        for one in (host, *others):
            one.send("game/entry", {"at": one.view()["at"], "of": key})
            one.step("correct", of=key, entry={"turn": 1, "kind": "speed", "speed": 9})
            one.step("enter", entry={"turn": 1, "kind": "wait", "ship": "A2"})
            one.send("game/replay")
        return [one.received for one in others], host.view()

    assert received(9, 15) == received(15, 95)


def test_at_the_table_a_seat_enters_only_its_own_and_the_host_anybody_s(server):
    host, red, blue, onlooker = begin(server, "phone", "phone", on_table=True)
    red.step("write", speeds={"A1": 12})
    blue.step("write", speeds={"B1": 8})
    volley = {"turn": 1, "kind": "fire", "ship": "A1", "target": "B1", "arc": "front"}
    statuses = [one.step("enter", entry=volley).status for one in (blue, onlooker, host, red)]
    assert statuses == [422, 422, 200, 422]  # the last would be a second roll
    key = host.view()["events"][-1]["key"]
    assert [one.step("correct", of=key).status for one in (blue, red, red)] == [422, 200, 409]
    assert "Struck out by Red" in onlooker.view()["events"][-1]["note"]
    assert onlooker.step("end").status == 422
    assert (
        "cannot see" in server.post("play/seat", file=host.file, command=0, holder="admiral").text
    )


def test_a_side_s_own_story_reaches_only_its_own_seat(server):
    story = '[[side]]\nname = "Red"\norders = "A2 comes out of the sun on turn 3."\n'
    for file, how in (("a.toml", {}), ("b.toml", {"on_table": True})):
        host, red, *others = begin(
            server, "phone", "phone", text=SKIRMISH + story, file=file, **how
        )
        assert "out of the sun" in red.send("").text
        pages = [host.send("play"), *(one.send(route) for one in others for route in ("", "rules"))]
        assert [page.status for page in pages] == [200] * 5
        assert not any("out of the sun" in page.text for page in pages)


def test_a_roll_that_is_struck_out_is_not_rolled_again(server):
    _, red, blue, _ = begin(server, "phone", "phone", on_table=True)
    red.step("write", speeds={"A1": 12})
    blue.step("write", speeds={"B1": 8})
    volley = {"turn": 1, "kind": "fire", "ship": "A1", "target": "B1", "arc": "broadside"}
    assert red.step("enter", entry=volley).status == 200
    assert red.step("correct", of=red.view()["events"][-1]["key"]).status == 200
    assert "not rolled again" in red.step("enter", entry=volley).text
    assert red.step("enter", entry=volley | {"hits": 1}).status == 200


def test_a_file_that_cannot_be_written_takes_no_step_and_is_not_named_to_a_seat(server):
    host, _, blue, _ = revealed(server)
    before = blue.view()
    (server.folder / host.file).chmod(0o444)
    refusal = blue.step("fly", plot="fire A1 4").text
    assert "Ask the host" in refusal and "Skirmish" not in refusal
    assert blue.view() == before


def test_a_move_with_no_choice_is_never_offered(server):
    text = SKIRMISH.replace("speed = 8", "speed = 2").replace("[80, 50]", "[110, 80]")
    host, _ = begin(server, "here", "here", text=text, brisk=False)
    host.step("write", speeds={"A1": 12, "B1": 2})
    assert host.view(lambda view: view["move"])["mover"] == "A1"


@pytest.mark.parametrize("on_table", [False, True])
def test_nobody_is_asked_for_a_fort_s_speed(server, on_table):
    text = ROUGH.replace("heading = 90\nspeed = 2", "fort = true")
    _, red, blue, _ = begin(server, "phone", "phone", text=text, on_table=on_table)
    assert blue.view()["slates"] == [] and blue.view()["waiting"] == "Red"
    red.step("write", speeds={"A1": 10})
    assert [one["speed"] for one in blue.view()["order"]] == [0, 0, 10]


def test_at_the_table_a_volley_follows_the_house_rules_and_the_terrain(server):
    def volleys(text, file):
        host, _ = begin(server, "here", "here", text=text, file=file, on_table=True)
        while (view := host.view())["slates"]:
            host.send("game/step", host.usual_step(view))
        rows = {row["id"]: row["volleys"] for row in view["order"]}
        return host, {ship: [tuple(one.values()) for one in each] for ship, each in rows.items()}

    host, rough = volleys(ROUGH, "a.toml")
    assert rough["B2"] == [("broadside", False, 8, 8), ("broadside", True, 4, 4)]
    assert [dice for *_, dice, _ in rough["A1"]] == [12, 3, 3, 6, 1, 1]
    volley = {"turn": 1, "kind": "fire", "ship": "B2", "target": "A1", "arc": "broadside"}
    assert (
        "cannot make 5 hits" in host.step("enter", entry=volley | {"cloud": True, "hits": 5}).text
    )
    assert not any(cloud for _, cloud, *_ in volleys(SKIRMISH, "b.toml")[1]["A1"])


def test_a_seat_reads_the_rules_of_its_own_game(server):
    _, red, _ = begin(server, "phone", "here", text=ROUGH)
    rules = red.send("rules", file="duel").text
    assert "The guns reach 40 cm" in rules and "&lt;b&gt;towed" in rules and "file=" not in rules
    assert server.raw("GET", f"/{red.key}/art/terrain?kind=rock&number=1").status == 200


def test_a_review_reaches_every_seat_but_only_the_host_can_ask_for_it(server):
    text = SKIRMISH.replace("turn_limit = 4", "turn_limit = 1")
    host, onlooker = begin(server, "admiral", "admiral", text=text)
    host.view(lambda view: view["result"])
    assert onlooker.send("game/review").json == {}
    asked = {"file": host.file, "adviser": "admiral"}
    assert onlooker.send("play/review", asked).status == 403
    job = server.post("play/review", **asked).json["job"]
    result = server.wait_for(job, "done", "refused")["result"]
    assert onlooker.send("game/review").json == {
        "adviser": "admiral",
        "result": result,
        "job": False,
    }


def test_an_onlooker_s_empty_step_does_not_cost_a_player_his_way_back(server):
    _, _, blue, onlooker = revealed(server)
    blue.step("fly", plot="R 2")
    assert onlooker.step("write", speeds={}).status == 422
    assert blue.step("back").status == 200
