"""What the server says, with no browser."""

import re
from importlib.resources import files
from urllib.parse import unquote

import pytest

from etherflyer import api
from etherflyer.files.battle.reader import read_house_rules
from etherflyer.printing.canvas.style import COLOUR
from etherflyer.printing.options import AIDS, PRINT_OPTIONS
from etherflyer.service.options import OPTIONS
from tests.web.battles import MARKUP, SEED, SKIRMISH, in_play, with_markup

SCREENS = ("", "scenario", "edit", "check", "print", "new", "models")
ENDS = ("done", "refused", "cancelled")


def all_that_is_told(server, file):
    replies = [server.get(path, file=file) for path in (*SCREENS, "art/map")]
    replies.append(server.get("print/file", file=file, aid="orders"))
    replies.append(server.post("check/position", setting={"file": file}))
    replies.append(server.post("check/verdict", setting={"file": file}, gesture={"to": [50, 40]}))
    return replies


def test_two_games_that_differ_only_in_their_secrets_look_alike(server):
    told = []
    for speed in (9, 15):
        (server.folder / "game.toml").write_text(in_play(speed))
        replies = all_that_is_told(server, "game.toml")
        assert {reply.status for reply in replies} == {200}
        told.append([re.sub(rb"\b[0-9a-f]{24}\b", b"a version", one.body) for one in replies])
    assert told[0] == told[1]
    assert b"Turn 1 is in play" in told[0][0]
    assert server.get("sheet", file="game.toml").status == 422
    assert SEED in server.get("download", file="game.toml").text


@pytest.mark.parametrize("slip", [(f"{SEED}9", f'"{SEED}x"'), ("speed = 9", "speed = 57")])
def test_a_fault_in_a_secret_does_not_tell_it(server, slip):
    (server.folder / "game.toml").write_text(in_play(9).replace(*slip))
    told = "".join(reply.text for reply in all_that_is_told(server, "game.toml"))
    told += server.post("new", against="game.toml").text
    assert "are not shown here" in told and '"job"' not in told
    assert SEED not in told and "speed 57" not in told


def test_names_with_markup_stay_text(server):
    (server.folder / "a.toml").write_text(with_markup())
    for path in (*SCREENS, "art/map"):
        reply = server.get(path, file="a.toml")
        assert reply.status == 200 and "<img src=x" not in reply.text
    assert "<img" not in server.get("design/card", name=MARKUP).text
    saved_as = server.get("print/file", file="a.toml", aid="cards").headers["content-disposition"]
    assert re.fullmatch(r"attachment; filename\*=UTF-8''[\w%.-]+", saved_as)
    assert not set('<>/"') & set(unquote(saved_as))


def test_a_broken_file_is_listed_with_its_fault_beside_the_rest(server):
    (server.folder / "good.toml").write_text(SKIRMISH)
    (server.folder / "slip.toml").write_text('[[ship]]\nclass = "VII"\n')
    (server.folder / "noise.toml").write_bytes(bytes(range(256)) * 4)
    home = server.get().text
    assert "Red against Blue" in home and "is not a class" in home
    assert home.count("Cannot be read") == 2


def test_the_forms_have_every_option_of_the_commands(server):
    assert set(OPTIONS) <= set(re.findall(r' name="(\w+)"', server.get("new").text))
    (server.folder / "a.toml").write_text(SKIRMISH + 'player = "Blue’s captain"\n', "utf-8")
    (server.folder / "a.ttf").touch()
    form = server.get("print", file="a.toml").text
    assert set(PRINT_OPTIONS) - set(re.findall(r' name="(\w+)"', form)) == {"templates"}
    assert set(AIDS) <= set(re.findall(r'<option value="(\w+)"', form))


def test_what_is_downloaded_is_what_the_command_prints(server):
    options = api.PrintOptions(paper="letter", ink_saving=True, ships=("A1", "B1"))
    reply = server.get(
        "print/file", file="duel", aid="cards", paper="letter", ink_saving="yes", ships=["A1", "B1"]
    )
    assert hash(reply.body) == hash(api.render_aid("cards", "duel", options))  # too long to diff


def test_a_scenario_is_the_one_that_the_command_makes(server):
    job = server.post("new", kind="duel", seed="5", table="4x4ft", playtest="no").json["job"]
    made = api.load_battle(server.folder / server.wait_for(job, *ENDS)["result"]["file"])
    assert made == api.generate(api.Request("duel", 5, table="4x4ft", playtest=False))


def test_each_offer_for_a_refused_request_works(server):
    typed = {"points": "5000", "ships": "3", "playtest": "no", "seed": "1"}
    refused = server.wait_for(server.post("new", **typed).json["job"], *ENDS)
    assert refused["state"] == "refused" and len(refused["offers"]) > 1
    for offer in refused["offers"]:
        job = server.post("new", **typed | offer["fields"]).json["job"]
        assert server.wait_for(job, *ENDS)["state"] == "done"


def test_a_long_job_holds_nothing_up_and_leaves_nothing_when_it_is_cancelled(server):
    job = server.post("new", ships="40", seed="1").json["job"]
    while not server.wait_for(job, "working", *ENDS).get("total", 1):
        assert server.get("rules").status == 200
    assert server.post("check/verdict", setting={}, gesture={"plot": "6|6"}).json["legal"]
    assert server.get("job", job=job).json["state"] == "working"
    server.post(f"cancel?job={job}")
    assert server.wait_for(job, *ENDS) == {"state": "cancelled"}
    assert list(server.folder.iterdir()) == []


def test_the_first_compile_is_explained(start_server, tmp_path):
    server = start_server(tmp_path / "a", "--no-browser", ETHERFLYER_CACHE=str(tmp_path / "cache"))
    try:
        job = server.post("new", kind="duel").json["job"]
        assert server.wait_for(job, "compiling", *ENDS) == {"state": "compiling"}
    finally:
        server.stop()


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("new", {"table": "huge"}, "table"),
        ("new", {"seed": "1.5"}, "seed"),
        ("design/appraise", {"guns": "many"}, "guns"),
        ("check/verdict", {"setting": {"damage": "99"}, "gesture": {}}, "damage"),
        ("check/verdict", {"setting": {}, "gesture": {"plot": "sideways"}}, "plot"),
        ("sheet/read", {"rows": [["class"], ["I"], [], ["VI"]]}, "rows.3"),
        ("edit/check", {"file": "duel", "draft": {"ship": [{"class": 9}]}}, "ship.0.class"),
        ("edit/check", {"file": "duel", "draft": {"ship": 3}}, "ship"),
        ("check/verdict", {"setting": 3}, ""),
        ("house-rules/check", {"rules": {"range": "0"}}, "rules.range"),
        ("house-rules/save", {"rules": {"hit_on": "1"}}, "rules.hit_on"),
        ("house-rules/compare", {"rules": {"class": {"II": {"turn": "9"}}}}, "rules.class.II.turn"),
        ("design/appraise", {"rules": "gone.toml"}, "rules"),
    ],
)
def test_bad_input_names_its_field(server, path, body, field):
    reply = server.post(path, **body)
    assert (reply.status, reply.json["problems"][0]["field"]) == (422, field)


def test_every_rule_can_be_linked_to(server):
    found = re.findall(r'id="rule-(\d+)"', rules := server.get("rules").text)
    assert list(map(int, found)) == list(range(1, 24))
    assert "Speed and forced braking" in rules and "etherflyer odds" not in rules


def test_the_screen_has_the_inks_of_the_printed_aids():
    styles = (files("etherflyer.web") / "static/house.css").read_text("utf-8")
    inks = COLOUR._asdict()
    assert tuple(re.findall(r"\.side-\d \{\s+--side: (#\w+)", styles)) == inks.pop("sides")
    assert all(f"--{name}: {ink};" in styles for name, ink in inks.items())


def test_designs_aids_and_scenarios_follow_a_file_of_rules(server):
    (server.folder / "club.toml").write_text("[rules.class.III]\nguns = 11\n")
    rules = read_house_rules(server.folder / "club.toml")
    appraised = server.post("design/appraise", rules="club.toml").json
    assert appraised["usual"]["guns"] == 11
    assert appraised["points"] == f"{api.points(api.build_vessel(3, guns=11)):g}"
    assert server.get("design/card", rules="club.toml").body != server.get("design/card").body
    printed = server.get("print/file", aid="reference", rules="club.toml").body
    assert hash(printed) == hash(api.render_aid("reference", None, api.PrintOptions(rules=rules)))
    for file, wanted in (("club.toml", rules), ("long-guns", api.HouseRules(range=45))):
        job = server.post("new", rules_file=file, terrain="light", playtest="no", seed="1").json[
            "job"
        ]
        made = api.load_battle(server.folder / server.wait_for(job, *ENDS)["result"]["file"])
        assert made.rules == wanted and made.terrain
