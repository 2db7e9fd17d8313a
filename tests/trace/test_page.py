import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def opened(browser, command):
    """Opens a trace's page, which may then ask for nothing else and raise nothing."""
    page, surprises = browser.new_page(offline=True), []
    page.on("request", lambda sent: sent.url.endswith("/trace.html") or surprises.append(sent))
    page.on("pageerror", lambda error: surprises.append(error))
    page.on("dialog", lambda dialog: (surprises.append(dialog), dialog.dismiss()))

    def opened(*overrides):
        page.goto((command(*overrides).folder / "trace.html").as_uri())
        return page

    yield opened
    page.close()
    assert surprises == []


def listed(page, table):
    return page.locator("#lists table").nth(table).locator("td:first-child").all_inner_texts()


def shown(page):
    """The step, its OPEN, and how many nodes of the tree can be seen."""
    nodes = page.locator("[data-role=frame]:visible").count()
    return int(page.inner_text("#step")), listed(page, 0), nodes


def test_the_page_steps_by_keyboard_and_by_buttons(opened):
    page = opened("algo=ucs", "instances=five_cities")
    first, second, last = (0, ["A"], 1), (1, ["C", "B"], 3), (5, [], 6)
    assert shown(page) == first
    for key, expected in [
        ("ArrowLeft", first),
        ("ArrowRight", second),
        ("ArrowRight", (2, ["B", "D"], 4)),
        ("ArrowLeft", second),
        ("End", last),
        ("ArrowRight", last),
        ("Home", first),
    ]:
        page.keyboard.press(key)
        assert shown(page) == expected
    page.click("#forward")
    assert shown(page) == second
    assert page.locator(".solution").count() == 0
    page.click("#last")
    assert page.locator(".solution [data-role=frame]").count() == 4


def test_names_stay_text_on_the_page(opened, hostile_graph, hostile_names):
    page = opened(*hostile_graph)
    page.keyboard.press("End")
    assert listed(page, 1) == [*hostile_names[::-1], "S"]
    assert all(name in page.text_content("#tree") for name in hostile_names)
    assert page.locator("main b, main script").count() == 0
