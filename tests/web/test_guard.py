"""Who may use the page, and what it may touch. All is tried on our own server, on loopback."""

import os
import sys
import time
from urllib.parse import quote, urlsplit

import psutil
import pytest

from etherflyer.rules import limits
from tests.web.battles import SKIRMISH

READERS = ("download", "scenario", "edit", "check", "print", "print/file", "art/map", "sheet")


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("path", ["/", "/static/house.css", "/wrong/", "/%C3%A9/", "//", "/rules"])
def test_nothing_is_given_without_the_key(server, path):
    reply = server.raw("GET", path)
    assert reply.status == 403
    assert "needs its key" in reply.text
    assert server.keyed[1:-1] not in str(reply)


def test_the_key_must_be_whole(server):
    assert server.raw("GET", server.keyed[:-2] + "/").status == 403
    assert server.raw("GET", server.keyed[:-1]).headers["location"] == server.keyed


@pytest.mark.parametrize("host", ["club.example:{port}", "127.0.0.1:1", "127.0.0.1", ""])
def test_another_host_name_is_refused(server, host):
    port = server.host.partition(":")[2]
    assert server.raw("GET", server.keyed, Host=host.format(port=port)).status == 403
    assert server.raw("GET", server.keyed, Host=f"localhost:{port}").status == 200


@pytest.mark.parametrize("origin", ["http://club.example", "http://127.0.0.1:1", "null"])
def test_another_origin_can_change_nothing(server, origin):
    path = f"{server.keyed}upload?name=a.toml"
    assert server.raw("POST", path, SKIRMISH, Origin=origin).status == 403
    assert list(server.folder.iterdir()) == []
    assert server.raw("POST", path, SKIRMISH, Origin=f"http://{server.host}").status == 200


@pytest.mark.parametrize("path", ["", "art/badge", "static/dom.js", "nowhere"])
def test_every_reply_has_the_policy_and_sets_no_cookie(server, path):
    headers = server.get(path).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"
    assert "set-cookie" not in headers


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
@pytest.mark.parametrize(
    "name",
    [
        *("../outside/private.toml", "{outside}/private.toml", "a/../../outside/private.toml"),
        *("link.toml", "linked/private.toml", "..\\outside\\private.toml", "a\0.toml"),
        pytest.param("a" * 300 + ".toml", id="too long"),
    ],
)
def test_no_name_or_link_leaves_the_folder(server, name):
    (outside := server.folder.parent / "outside").mkdir(exist_ok=True)
    (outside / "private.toml").write_text(private := SKIRMISH.replace("Skirmish", "Kept out"))
    (server.folder / "link.toml").symlink_to(outside / "private.toml")
    (server.folder / "linked").symlink_to(outside)
    name = name.format(outside=outside)
    replies = [server.get(path, file=name) for path in READERS]
    replies += [server.post(path, file=name, to="x") for path in ("copy", "delete", "rename")]
    replies += [server.post("edit/save", file=name, draft={})]
    replies += [server.post("sheet/save", file=name, rows=[["x"]], version="v")]
    replies += [server.post("new", **{key: name}) for key in ("kind", "collection", "rules_file")]
    replies += [server.get("print/file", fonts=name), server.get("print/file", templates=name)]
    replies += [server.post("restore", ticket="..", file=name)]
    assert {reply.status for reply in replies} <= {404, 422}
    assert "Kept out" not in "".join(reply.text for reply in [*replies, server.get()])
    server.post("sheet/save", file=name, rows=[["x"]])
    server.raw("POST", f"{server.keyed}upload?name={quote(name)}", "x")
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"private.toml": private}
    assert {path.name for path in outside.parent.iterdir()} == {"folder", "outside"}


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_bin_that_is_a_link_is_not_used(server, tmp_path):
    (server.folder / ".etherflyer-bin").symlink_to(tmp_path)
    (server.folder / "a.toml").write_text(SKIRMISH)
    assert server.post("delete", file="a.toml").status == 422
    assert (server.folder / "a.toml").exists() and not list(tmp_path.iterdir())


def test_static_files_do_not_lead_to_the_source(server):
    for up in ("..", "%2e%2e"):
        assert server.raw("GET", f"{server.keyed}static/{up}/guard.py").status == 404


def test_an_upload_past_the_limit_is_refused(server):
    path, over = f"{server.keyed}upload?name=big.csv", limits.FILE_BYTES + 1
    assert server.raw("POST", path, **{"Content-Length": str(over)}).status == 413
    assert server.raw("POST", path, iter([b"x" * over])).status == 413  # with no length given
    assert list(server.folder.iterdir()) == []
    assert server.raw("POST", path, b"x" * limits.FILE_BYTES).status == 200


def test_only_our_kinds_of_file_can_be_uploaded(server):
    assert server.raw("POST", f"{server.keyed}upload?name=run.py", "x").status == 422


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for a browser is a script")
def test_the_browser_is_given_a_ticket_that_works_once(start_server, tmp_path):
    stand_in, noted = tmp_path / "browser", tmp_path / "address"
    stand_in.write_text(
        f"#!{sys.executable}\nimport sys\nprint(sys.argv[1], file=open({str(noted)!r}, 'w'))"
    )
    stand_in.chmod(0o755)
    server = start_server(tmp_path / "new folder", BROWSER=str(stand_in))
    try:
        for _ in range(600):
            if noted.exists() and (ticket := urlsplit(noted.read_text().strip()).path):
                break
            time.sleep(0.05)
        assert ticket != server.keyed
        assert server.raw("GET", ticket).headers["location"] == server.keyed
        assert server.raw("GET", ticket).status == 403
    finally:
        server.stop()


def test_a_port_that_is_taken_and_a_folder_that_is_a_file_are_explained(server, etherflyer):
    taken = etherflyer("serve", "--port", server.host.partition(":")[2])
    assert taken.status == 2 and "is taken" in taken.err
    assert "this is a file" in etherflyer("serve", __file__).err
