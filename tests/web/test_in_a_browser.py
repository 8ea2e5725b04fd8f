"""Each job, done in Chromium at a laptop's width and a phone's."""

import re

import pytest
from playwright.sync_api import expect

from etherflyer import api
from etherflyer.files.battle.reader import read_house_rules
from tests.web.battles import MARKUP, ROUGH, SKIRMISH, with_markup

pytestmark = pytest.mark.browser


@pytest.fixture
def skirmish(server):
    (path := server.folder / "skirmish.toml").write_text(SKIRMISH)
    return path


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def centre(page, selector):
    page.locator("#table").scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, x, y):
    (page.touchscreen.tap if page.viewport_size["width"] < 400 else page.mouse.click)(x, y)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def downloaded(page, act):
    with page.expect_download() as caught:
        act()
    return caught.value.suggested_filename, caught.value.path().read_bytes()


def test_files_are_kept(page, server):
    page.goto("./")
    expect(page.get_by_role("link", name="Start with a first game")).to_be_visible()
    (server.folder / "by hand.toml").write_text(SKIRMISH)
    press(page, "Rename Skirmish")
    page.get_by_label("New name").fill(" ")
    page.keyboard.press("Enter")
    expect(page.locator("[data-field=to]")).to_contain_text("Give it a name")
    page.get_by_label("New name").fill(MARKUP)
    page.keyboard.press("Enter")
    press(page, f"Copy {MARKUP}")
    press(page, f"Delete {MARKUP} (copy)")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    assert len(list(server.folder.glob("*.toml"))) == 1
    page.keyboard.press("Enter")
    link = page.get_by_role("link", name=f"Download {MARKUP} (copy)")
    _, data = downloaded(page, link.click)
    assert api.parse_battle(data.decode()).title == f"{MARKUP} (copy)"
    assert b"# measured twice" in data


def test_a_scenario_is_asked_for_and_made(page, server):
    page.goto("new?playtest=no&points=5000&ships=2")
    page.get_by_label("Table", exact=True).fill("huge")
    press(page, "Make the scenario")
    expect(page.locator("[data-field=table]")).to_contain_text("cannot be huge")
    expect(page.get_by_label("Table", exact=True)).to_have_value("huge")
    page.get_by_label("Table", exact=True).fill("4x4ft")
    page.locator("label:has([value=duel])").click()
    press(page, "Make the scenario")
    page.locator("#offers button").first.click()
    expect(page.locator(".masthead")).to_contain_text("Duel · 4 vessels · 120 × 120 cm")
    name, data = downloaded(page, page.get_by_role("link", name="Download the pack").click)
    assert name.endswith("pack.pdf") and data.startswith(b"%PDF")
    first = page.url
    page.get_by_role("link", name="Another like this").click()
    page.wait_for_url(lambda url: "scenario?" in url and url != first)
    one, other = map(api.load_battle, server.folder.glob("*.toml"))
    assert one.table == other.table and one.command != other.command

    page.goto("new?ships=40&collection=gone.csv")
    expect(page.locator("[data-field=collection]")).to_contain_text("gone.csv is not among")
    press(page, "Make the scenario")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("% done|Compiling"))
    with page.expect_response(re.compile("cancel")):
        press(page, "Cancel")
    assert len(list(server.folder.glob("*.toml"))) == 2


def test_models_are_mended_and_a_design_is_flown(page, server, skirmish):
    page.goto("models")
    sheet = b"Ship;Rate;Notes\nResolute;Third;new mast\nGnat;VI;\n"
    file = {"name": "box.csv", "mimeType": "text/csv", "buffer": sheet}
    page.get_by_label("Upload a sheet").set_input_files(file)
    expect(page.locator("[data-field='rows.2']")).to_contain_text("not a class")
    page.get_by_label("Row 3, Rate").fill("V")
    expect(page.locator("#account")).to_contain_text("2 models, from Ship as name")
    press(page, "Make a scenario from these")
    expect(page.get_by_label("Your models")).to_have_value("box.csv")
    assert (server.folder / "box.csv").read_bytes() == sheet.replace(b"VI", b"V")

    page.goto("design")
    page.get_by_label("What it is called").fill("ram")
    page.get_by_label("Gun dice").fill("11")
    points = f"{api.points(api.build_vessel(3, guns=11)):g} points"
    expect(page.locator("#points")).to_have_text(points)
    expect(page.get_by_alt_text(f"Its card: {points}")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_role("link", name="ram", exact=True)).to_be_visible()
    page.goto("edit?file=skirmish.toml")
    page.get_by_label("Another vessel").select_option("ram (III)")
    press(page, "Add")
    press(page, "Save")
    page.wait_for_url("**/scenario?*")
    assert [ship.guns for ship in api.load_battle(skirmish).fleet("Red")] == [None, 11]


def test_a_scenario_is_edited_and_weighed(page, skirmish):
    page.goto("edit?file=skirmish.toml")
    red, blue = centre(page, "[data-id=A1] .base"), centre(page, "[data-id=B1] .base")
    drag(page, blue, red)
    expect(page.locator(".problem")).to_contain_text("overlaps")
    expect(page.locator("#table .alarm")).to_have_text("Fault")
    press(page, "Undo")
    drag(page, centre(page, "[data-id=A1] .base"), (blue[0], centre(page, "[data-id=A1] .base")[1]))
    x, y = centre(page, "[data-id=A1] .base")
    drag(page, centre(page, "#table .handle"), (x - 60, y))
    page.locator("[data-id=B1]").focus()
    for key in ("ArrowUp", "Shift+ArrowLeft", "]"):
        page.keyboard.press(key)
    press(page, "Change it")
    press(page, "Add an objective")
    page.locator("[name='objective.3.kind']").select_option("hold")
    expect(page.locator("#weighing:not(.stale) .meter")).to_have_count(2, timeout=120_000)
    expect(page.locator("#meter")).to_contain_text(re.compile(r"% \([\d.]+ to [\d.]+\)"))
    press(page, "Save")
    page.wait_for_url("**/scenario?*")
    saved = api.load_battle(skirmish)
    assert [(ship.at, ship.heading) for ship in saved.ships] == [((80, 30), 270), ((75, 51), 195)]
    assert saved.objectives[-1].kind == "hold"
    assert "at = [80, 30]  # measured twice" in skirmish.read_text()


def test_terrain_a_fort_and_house_rules_are_put_into_a_scenario(page, skirmish):
    page.goto("edit?file=skirmish.toml")
    for kind in ("cloud", "cloud", "rock"):
        press(page, f"Add a {kind}")
    page.get_by_role("button", name="cloud 2", exact=True).focus()
    page.keyboard.press("Delete")
    page.get_by_role("button", name="cloud 1", exact=True).focus()
    east = float(page.locator("#piece").get_by_label("East").input_value())
    for key in ("Shift+ArrowLeft", "[", "["):
        page.keyboard.press(key)
    page.get_by_label("Piece", exact=True).select_option("rock 1")
    red, blue = centre(page, "[data-id=A1] .base"), centre(page, "[data-id=B1] .base")
    drag(page, centre(page, ".rock .rim"), red)
    expect(page.locator(".problem")).to_contain_text("inside rock 1")
    press(page, "Undo")
    drag(page, centre(page, ".rock .rim"), (red[0], centre(page, "[data-id=B1] .base")[1]))
    x, y = centre(page, "#table .handle")
    drag(page, (x, y), (x + (blue[0] - red[0]) / 10, y))
    tap(page, *centre(page, "[data-id=B1] .base"))
    page.get_by_label("A fort").check()
    page.get_by_text("Change the rules").click()
    page.get_by_label("Fill in from").select_option("long-guns")
    expect(page.get_by_label("Range", exact=True)).to_have_value("45")
    page.get_by_label("Class III: Guns").fill("10")
    expect(page.locator("#changes")).to_contain_text("Class III has gun dice 10")
    press(page, "Save")
    page.wait_for_url("**/scenario?*")
    saved = api.load_battle(skirmish)
    cloud, rock = saved.terrain
    assert (cloud.at[0], cloud.radius, rock.at, rock.radius) == (east - 5, 4, (60, 50), 8)
    assert saved.ships[1].fort and saved.rules.range == 45 and saved.vessels[0].guns == 10


@pytest.mark.parametrize("page", [360], ids=["phone"], indirect=True)
def test_house_rules_are_written_tried_and_used(page, server, skirmish):
    page.goto("house-rules")
    page.get_by_label("Hit on").fill("1")
    expect(page.locator("[data-field='rules.hit_on']")).to_contain_text("for ever")
    page.get_by_label("Hit on").fill("4")
    page.get_by_label("Notes").fill(MARKUP)
    page.get_by_label("Try them on").select_option("skirmish.toml")
    press(page, "Find out")
    expect(page.locator("#effects")).to_contain_text("decided sooner", timeout=120_000)
    expect(page.locator("#effects img")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator("#outdated")).to_be_hidden()
    page.get_by_label("Roll hits again").select_option("no")
    expect(page.locator("#outdated")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_label("Name for the file").fill("Club")
    press(page, "Save, and make a scenario")
    expect(page.get_by_label("House rules")).to_have_value("Club.toml")
    wanted = api.HouseRules(hit_on=4, reroll=False, notes=MARKUP)
    assert read_house_rules(server.folder / "Club.toml") == wanted

    page.goto("check")
    page.get_by_label("Under the rules of").select_option("Club.toml")
    press(page, "Place another vessel")
    expect(page.locator("#targets")).to_contain_text("4 hits on average")
    press(page, "Place a cloud")
    page.locator("#pieces").get_by_label("Radius").fill("25")
    expect(page.locator("#targets")).to_contain_text("through cloud 1")


def test_fairness_is_shown_first_and_no_save_overwrites_an_unseen_change(page, server, skirmish):
    skirmish.write_text(unfair := SKIRMISH + '\n[[side]]\nname = "Red"\nhandicap = 6\n')
    page.goto("edit?file=skirmish.toml")
    press(page, "Make it fair")
    expect(page.locator("#proposal li").first).to_be_visible(timeout=120_000)
    press(page, "Make these changes")
    assert skirmish.read_text() == unfair
    skirmish.write_text(by_hand := unfair + "# A thought.\n")
    page.locator("#save").dispatch_event("click")
    press(page, "Save mine as a new file")
    expect(page.locator("#meter .meter")).to_have_count(2)
    page.wait_for_url("**/scenario?*")
    assert skirmish.read_text() == by_hand
    (mine,) = (path for path in server.folder.glob("*.toml") if path != skirmish)
    assert api.load_battle(mine).balance.sides[0].score == pytest.approx(0.5, abs=0.06)


def test_a_move_is_checked_by_touch(page, skirmish):
    page.goto("check?file=skirmish.toml")
    plot, verdict = page.get_by_label("The written plot"), page.locator("#verdict")
    expect(plot).to_have_value("6 | 6")
    (x, y), (east, north) = centre(page, "[data-id=A1] .base"), centre(page, "[data-id=B1] .base")
    tap(page, x + (east - x) * 0.3, y + (north - y) * 0.3)
    expect(plot).to_have_value(re.compile("R"))
    tap(page, east, north)
    expect(plot).to_have_value(re.compile("fire B1"))
    expect(verdict).to_contain_text("✓ Legal")
    expect(page.locator("#targets [aria-pressed=true]")).to_contain_text("77% to hit")

    plot.fill("R R 2 | 6")
    expect(verdict).to_contain_text("Not legal")
    expect(page.locator("#table .alarm")).to_have_text("Fault")
    page.get_by_role("button", name="Try R 1 R 1 | 6").click()
    expect(verdict).to_contain_text("✓ LegalR 1 R 1 | 6")

    plot.fill("6 | 6")
    drag(page, centre(page, "[data-id=B1] .base"), centre(page, "#table .ghost"))
    expect(page.locator("#faults")).to_contain_text("touches B1")
    page.get_by_text("Put a vessel somewhere else").click()
    page.get_by_label("East").fill("70")
    expect(verdict).to_contain_text("✓ Legal6 | 6")


def test_a_move_is_checked_by_keyboard_with_no_scenario(page):
    def reach(selector):
        for _ in range(40):
            if page.locator(f"{selector}:focus").count():
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}.")

    page.goto("check")
    plot = page.get_by_label("The written plot")
    expect(plot).to_have_value("6 | 6")
    reach("#speed")
    page.keyboard.press("ArrowLeft")
    expect(plot).to_have_value("6 | 5")
    reach("#table")
    for key in ("ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(plot).to_have_value(re.compile("L"))
    reach("[data-step='R']")
    page.keyboard.press("Enter")
    expect(plot).to_have_value("R 4 | 5")
    reach("#add-other")
    page.keyboard.press("Enter")
    for key in ("6", "Tab", "6", "0"):
        page.keyboard.press(key)
    expect(page.get_by_label("Bearing")).to_have_value("60")
    expect(page.locator("#faults")).to_contain_text("touches B1")


def test_an_aid_is_seen_and_downloaded(page, skirmish):
    page.goto("print?file=skirmish.toml&aid=cards")
    page.get_by_label("Letter").check()
    page.get_by_role("button", name="Sheet 1").click()
    expect(page.get_by_role("dialog").locator("img")).not_to_have_js_property("naturalWidth", 0)
    page.keyboard.press("Escape")
    wanted = api.render_aid("cards", skirmish, api.PrintOptions(paper="letter"))
    assert downloaded(page, lambda: press(page, "Download")) == ("Skirmish - cards.pdf", wanted)
    page.get_by_label("What to print").select_option("bases")
    page.get_by_label("Size of base").fill("3 feet")
    expect(page.locator("[data-field=base_mm]")).to_contain_text("not a length")


def test_every_screen_fits_and_axe_finds_nothing_serious(page, server, axe):
    (server.folder / "a.toml").write_text(with_markup())
    (server.folder / "rough.toml").write_text(ROUGH)
    (server.folder / "slip.toml").write_text("[[ship]]\n")
    (server.folder / "box.csv").write_text("name,class\nGnat,VI\n")
    screens = {
        "./": ".entry",
        "scenario?file=a.toml": ".vessel",
        "scenario?file=slip.toml": ".problem",
        "new?points=50": "details[open]",
        "models": ".rows",
        "sheet?file=box.csv": ".problem",
        "design": "#card[src]",
        "edit?file=rough.toml": "#sides li",
        "check?file=a.toml": "#targets button",
        "print?file=a.toml&aid=cards": "#sheets img",
        "rules?file=rough.toml": ".manual .changed",
        "house-rules?file=rough.toml": "#changes li",
    }
    found = {}
    for address, sign in screens.items():
        page.goto(address)
        page.wait_for_selector(sign)
        page.evaluate(axe)
        for fault in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
            if fault["impact"] in ("serious", "critical"):
                found[address, fault["id"]] = [node["html"] for node in fault["nodes"]]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address
        assert page.locator("img[src=x]").count() == 0
    assert found == {}
