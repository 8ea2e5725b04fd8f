"""Whole games in Chromium. Each one's file must replay to the score that the screen showed."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from etherflyer import api
from tests.web.battles import ROUGH, SKIRMISH, with_markup
from tests.web.games import begin

pytestmark = pytest.mark.browser

SHORT = SKIRMISH.replace("turn_limit = 4", "turn_limit = 2")
ON_A_PHONE = pytest.mark.parametrize("page", [360], ids=["phone"], indirect=True)
IDLE = "#act:not([aria-busy=true])"


@pytest.fixture
def new_phone(browser):
    """Each has a window of its own, as Chromium draws a tab that is behind only once a second."""
    with ExitStack() as held:
        yield lambda: held.enter_context(browser.new_page(viewport={"width": 360, "height": 760}))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def doing(page, *wanted):
    found = ", ".join(f"[data-doing={each}]" for each in wanted)
    return page.wait_for_selector(f"{IDLE}:is({found})").get_attribute("data-doing")


def replays_to_its_score(page, server):
    (path,) = server.folder.glob("* - game.toml")
    ruling = api.play_battle(api.load_battle(path))
    assert ruling.legal and ruling.standing.ending
    shown = map(float, page.locator("#scores b").all_inner_texts())
    assert list(shown) == pytest.approx(list(ruling.standing.score.values()), abs=0.051)
    return ruling


def sound(page, axe):
    page.evaluate(axe)
    faults = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [one for one in faults if one["impact"] in ("serious", "critical")]
    assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("img[src=x]").count() == 0


def test_a_game_alone_with_a_teacher(page, server, axe):
    (server.folder / "a.toml").write_text(with_markup().replace("limit = 4", "limit = 2"))
    page.goto("scenario?file=a.toml")
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_label("Teach each rule").check()
    page.get_by_label("Captains move at once").check()
    sound(page, axe)
    press(page, "Begin")
    expect(page.locator("#lessons")).to_contain_text("secret speed")
    sound(page, axe)
    page.get_by_role("radio", name="14", exact=True).check()
    press(page, "Write speeds")
    doing(page, "fly")
    expect(page.locator("#order [aria-current]")).to_have_text("A1 14")
    sound(page, axe)
    page.reload()
    doing(page, "fly")
    box = page.locator(".vessel.picked .base").bounding_box()
    page.mouse.click(box["x"] - 40, box["y"])
    page.get_by_text("Write the plot").click()
    doing(page, "fly")
    assert "L" in (plot := page.get_by_label("This phase").input_value())
    page.locator("#commit").click()
    page.locator(f"{IDLE} h2", has_text="Move A1").wait_for()
    while doing(page, "write", "fly", "over") != "over":
        press(page, "Hint")
        expect(page.locator("#act .notice")).to_contain_text("She ")
        page.locator("#act .primary").click()
    first = replays_to_its_score(page, server).battle.turns[0].orders
    assert next(one.plot for one in first if one.ship == "A1").startswith(f"{plot} |")
    score = page.locator("#scores").inner_text()
    page.get_by_role("link", name="Step through the replay").click()
    expect(page.locator("#clock")).to_contain_text("The opening")
    press(page, "The next move")
    expect(page.locator("#clock")).to_contain_text("Turn 1, phase 1: B1")
    page.get_by_role("slider").press("End")
    expect(page.locator("#clock")).to_contain_text("Turn 2, phase 2")
    assert page.locator("#scores").inner_text() == score
    press(page, "Ask the admiral, who is quicker")
    expect(page.locator("#chances")).to_contain_text("%", timeout=120_000)
    sound(page, axe)
    page.reload()
    expect(page.locator("#chances")).to_contain_text("%")
    page.get_by_role("link", name="Back to the result").click()
    page.get_by_role("button", name="Rematch, with sides changed").dblclick()
    expect(page.locator("#clock")).to_contain_text("You are Blue")
    assert len(list(server.folder.glob("* - game*.toml"))) == 2


@ON_A_PHONE
def test_two_people_share_a_screen(page, server):
    host, _ = begin(server, "here", "here", text=SHORT)
    page.goto(f"play?file={host.file}")
    press(page, "Red: write speeds")
    page.get_by_role("radio", name="15", exact=True).check()
    press(page, "Write speeds")
    expect(page.get_by_role("button", name="Blue: write speeds")).to_be_visible()
    assert "15" not in page.locator(".game").inner_text()
    press(page, "Blue: write speeds")
    press(page, "Write speeds")
    press(page, "Fly only")
    press(page, "Take back B1")
    expect(page.locator("#act h2")).to_contain_text("Move B1")
    page.locator(f"{IDLE} #attack-0").dblclick()
    expect(page.locator("#latest .die").first).to_be_visible()
    assert page.locator("#log .event").count() == 1


@ON_A_PHONE
def test_a_game_between_two_seats(page, server, axe, new_phone):
    host, *_ = begin(server, "phone", "phone", text=SHORT)
    page.goto(f"play?file={host.file}")
    press(page, "Seats")
    expect(page.get_by_alt_text("QR code for Red")).not_to_have_js_property("naturalWidth", 0)
    sound(page, axe)
    links = [one.get_attribute("href") for one in page.locator(".invitation a").all()]
    tabs = [new_phone(), new_phone()]
    for tab, link in zip(tabs, links, strict=False):
        tab.goto(link)
    while page.locator("#act").get_attribute("data-doing") != "over":
        for tab in tabs:
            if doing(tab, "write", "fly", "wait", "over") in ("write", "fly"):
                tab.locator("#act .primary").click()
    assert replays_to_its_score(page, server).shots
    assert doing(tabs[0], "over") and tabs[0].get_by_role("button", name="Seats").count() == 0
    tabs[1].get_by_role("link", name="Step through the replay").click()
    expect(tabs[1].locator("#clock")).to_have_text("The opening")
    press(page, "Revoke, and make a new code")
    expect(tabs[0].locator("#banner")).to_contain_text("ask the host")


@ON_A_PHONE
def test_a_game_at_the_table_with_one_phone(page, server, axe, new_phone):
    mark = '[[objective]]\nkind = "hold"\nat = [60, 40]\nradius = 15\npoints = 3\n'
    (server.folder / "a.toml").write_text(
        f'{SHORT}{mark}[[objective]]\nkind = "damage"\nper_hit = 1'
    )
    page.goto("play?file=a.toml")
    page.get_by_label("At the table").check()
    page.get_by_label("Blue").select_option("phone")
    press(page, "Begin")
    phone = new_phone()
    phone.goto(page.locator(".invitation a").first.get_attribute("href"))
    press(page, "Done")
    for turn in (1, 2):
        press(page, "Write speeds")
        expect(page.locator("#act")).to_contain_text("Waiting for speeds")
        press(phone, "Write speeds")
        expect(page.locator("#calls li").first).to_contain_text("Gloire")
        assert doing(phone, "move") and phone.get_by_label("Fire: A1").count() == 0
        press(phone, "Fire: B1")
        press(phone, "Roll 8 dice here")
        expect(page.locator("#latest .die").first).to_be_visible()
        press(page, "Fire: A1")
        page.get_by_role("radio", name="front").check()
        assert page.get_by_label("Through a cloud").count() == 0
        sound(page, axe)
        press(page, "1")
        expect(phone.locator("#latest")).to_contain_text("A1 fires at B1, front arc")
        press(phone, f"End turn {turn}")
        phone.get_by_role("checkbox", name="A1").check()
        press(phone, "End the turn")
    expect(page.locator("#scores b").first).to_have_text("8")
    page.get_by_role("button", name="Correct: A1 fires").last.click()
    press(page, "3")
    expect(phone.locator("#scores b").first).to_have_text("10")
    expect(phone.locator("#log s")).to_have_text("A1 fires at B1: 1 hit.")
    sound(page, axe)
    replays_to_its_score(page, server)
    phone.get_by_role("link", name="Step through the replay").click()
    expect(phone.locator("#clock")).to_contain_text("The opening")
    press(phone, "The next turn")
    expect(phone.locator("#latest")).to_contain_text("A1 fires at B1, front arc, 4 dice: 3 hits")
    expect(phone.locator("#scores b").first).to_have_text("6")
    sound(phone, axe)


@ON_A_PHONE
def test_a_game_under_house_rules_among_rocks_and_clouds(page, server, axe):
    host, _ = begin(server, "here", "admiral", text=ROUGH)
    page.goto(f"play?file={host.file}")
    expect(page.locator(".piece")).to_have_count(2)
    expect(page.locator("#house-rules")).to_contain_text("may be <b>towed</b>")
    assert page.locator(".speeds label").all_inner_texts() == list(map(str, range(2, 11)))
    press(page, "Write speeds")
    doing(page, "fly")
    expect(page.locator("#act")).to_contain_text("No shot at B1: rock 1 blocks")
    expect(page.locator("#attack-0")).to_contain_text("B2: 6 dice")
    sound(page, axe)
    page.locator("#attack-0").click()
    volley = page.locator("#log .event", has_text="A1 fires at B2, broadside, through cloud 1")
    expect(volley.locator(".die")).to_have_count(6)
    faces, struck = (
        volley.get_by_label("Rolled").get_attribute("aria-label"),
        volley.locator(".hit").count(),
    )
    doing(page, "fly", "write")
    press(page, "Hint")
    page.get_by_label("Advice from").select_option("brawler")
    expect(page.locator("#why p").first).to_contain_text("The brawler")
    while doing(page, "write", "fly", "over") != "over":
        page.locator("#act .primary").click()
    shot = next(one for one in replays_to_its_score(page, server).shots if one.ship == "A1")
    assert shot.hits == struck == sum(map(faces.count, "456"))


@ON_A_PHONE
def test_the_books_follow_house_rules_and_terrain(page, server):
    host, _ = begin(server, "here", "here", text=ROUGH, on_table=True)
    page.goto(f"play?file={host.file}")
    for side in ("Red", "Blue"):
        press(page, f"{side}: write speeds")
        expect(page.locator(".speeds")).to_have_count(1)
        press(page, "Write speeds")
    press(page, "Fire: B2")
    assert page.get_by_role("group", name="Arc").count() == 0
    page.get_by_label("Through a cloud").check()
    hits = page.get_by_role("group", name="hits from real dice").get_by_role("button")
    expect(hits).to_have_text(list("01234"))
    press(page, "4")
    expect(page.locator("#latest")).to_contain_text("all round, through a cloud, 4 dice: 4 hits")


@ON_A_PHONE
def test_a_broken_reply_and_a_finger_s_second_tap_cost_nothing(page, server):
    host, red, _ = begin(server, "phone", "here")
    page.route("**/game/view?*", lambda route: route.fulfill(body='{"tag": "cut'), times=1)
    page.goto(f"/{red.key}/")
    expect(page.locator("#banner")).to_contain_text("keep trying")
    press(page, "Write speeds")
    doing(page, "wait")
    host.step("write", speeds={"B1": 8})
    host.step("fly", plot="4")
    doing(page, "fly")
    taken = page.evaluate("""async () => {
      const tap = (button) => {
        button.dispatchEvent(new Event("touchend", { bubbles: true }));
        button.click();
      };
      await new Promise((done) => setTimeout(done, 400));  // since the last step
      tap(document.querySelector("#commit"));
      await new Promise((done) => setTimeout(done, 5));
      const next = document.querySelector(".after > details");
      tap(next.querySelector("summary"));
      return next.open;
    }""")
    doing(page, "wait")
    assert not taken and host.view()["phase"] == 2
