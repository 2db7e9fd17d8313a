import re
import shutil
from pathlib import Path

import pytest

import harness
from harness.trace.record.tracer import trace_instance
from harness.trace.render.page import page as page_of

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 720}
# Presses Page Down through every step, and names whatever is cut off or out of view.
FAULTS_OF_EACH_STEP = """() => {
  const within = (inner, outer) => {
    const [a, b] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
    return a.left >= b.left - 1 && a.right <= b.right + 1
      && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faults = [];
  for (let step = 0; step <= Number(all("#slider")[0].max); step++) {
    const check = (name, holds) => holds || faults.push(`step ${step}: ${name}`);
    const pane = all("section:not([hidden]) .pane")[0];
    const current = pane.querySelector(".current [data-role=frame], #cell");
    const hasNode = !/^(start|meet|end)/.test(all("#headline")[0].textContent);
    check("number", all("#step")[0].textContent == step);
    check("page's width", document.documentElement.scrollWidth <= innerWidth);
    check("parts", all("nav, #story, #lists").every((part) => within(part, document.body)));
    check("story", all("#context, #headline").every((line) => within(line, line.parentNode)));
    check("current node", !hasNode || within(current, pane));
    check("new entries", all("tr.added").every((row) => within(row, row.closest(".rows"))));
    check("lists' width", all(".rows").every((box) => box.scrollWidth <= box.clientWidth));
    check("names' width", all("td:first-child").every((cell) => cell.offsetWidth > 55));
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def page(browser):
    """A page that may ask for nothing but itself, and may raise nothing."""
    page, surprises = browser.new_page(offline=True, viewport=PROJECTOR), []
    page.on("request", lambda sent: sent.is_navigation_request() or surprises.append(sent))
    page.on("pageerror", lambda error: surprises.append(error))
    page.on("dialog", lambda dialog: (surprises.append(dialog), dialog.dismiss()))
    yield page
    page.close()
    assert surprises == []


@pytest.fixture
def opened(page, cell_of):
    def opened(*overrides, steps=None, address=""):
        cell, file = cell_of(*overrides), Path("trace.html").absolute()
        file.write_text(page_of(*trace_instance(cell, cell.instances[0], steps)), encoding="utf-8")
        page.goto(file.as_uri() + address)
        return page

    return opened


def listed(page, table):
    return page.locator("#lists table").nth(table).locator("td:first-child").all_inner_texts()


def shown(page):
    """The step, its OPEN, and how many nodes of the tree can be seen."""
    nodes = page.locator("[data-role=frame]:visible").count()
    return int(page.inner_text("#step")), listed(page, 0), nodes


def test_the_page_steps_by_keyboard_and_by_buttons(opened):
    page = opened("algo=ucs", "instances=five_cities", address="#view=tree")
    first, second, last = (0, ["A"], 1), (1, ["C", "B"], 3), (5, [], 6)
    assert shown(page) == first
    for key, expected in [
        ("ArrowLeft", first),
        ("ArrowRight", second),
        ("PageDown", (2, ["B", "D"], 4)),
        ("PageUp", second),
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
    assert "<b>a_b&c</b>" in page.text_content("#graph")
    assert page.locator("main b, main script").count() == 0


@pytest.mark.parametrize(
    "overrides",
    [
        "algo=ucs instances.only=45",
        "algo=idastar heuristic=misplaced instances.only=45",
        "instances=mazes instances.style=obstacles",
        "algo=mm instances=romania",
        "algo=gps instances=monkey_bananas",
    ],
)
def test_what_matters_is_in_view_on_a_projector_and_on_a_phone(opened, overrides):
    page = opened(*overrides.split(), steps=14)
    assert page.evaluate(FAULTS_OF_EACH_STEP) == []
    page.set_viewport_size(PHONE)
    page.reload()
    assert page.evaluate(FAULTS_OF_EACH_STEP) == []


def test_a_step_has_an_address(opened):
    page = opened("algo=idastar", "instances=romania", address="#step=14&view=tree")
    assert page.inner_text("#context") == "iteration 5, threshold 417"
    page.keyboard.press("PageDown")
    playwright.expect(page).to_have_url(re.compile("#step=15&view=tree$"))
    assert page.get_attribute("#link", "href") == "#step=15&view=tree"
    for address, step in ("#step=3", "3"), ("#step=999", "26"), ("#step=soon", "0"):
        page.goto(page.url.partition("#")[0] + address)
        playwright.expect(page.locator("#step")).to_have_text(step)
    assert page.is_visible("#graph")


def test_the_graph_shows_open_and_closed(opened):
    page = opened("algo=ucs", "instances=five_cities", address="#step=2")

    def vertices(look):
        return page.locator(f"#graph g.{look}").all_text_contents()

    assert vertices("open0") == ["Bg=4", "Dg=5"]
    assert vertices("closed0") == ["A(start)g=0", "Cg=3"]
    assert (vertices("current"), len(vertices("way"))) == (["Cg=3"], 1)


def test_the_map_follows_the_default_maze_to_its_goal(opened, traced):
    page = opened("instances=mazes", address="#step=700")
    step = traced("instances=mazes", steps=700).steps[-1]
    for look, entries in ("open0", step.lists[0].open), ("closed0", step.lists[0].closed):
        cells = ("M{},{}h1v1h-1z".format(*entry.node.value) for entry in entries)
        assert page.get_attribute(f"#map path.{look}", "d") == "".join(cells)
    x, y = step.selected.node.value
    assert page.get_attribute("#cell", "transform") == f"translate({x},{y})"
    page.keyboard.press("End")
    assert page.inner_text("#headline").startswith("goal (15, 58)")


def test_gps_calls_a_goal_achieved_only_once_it_is(opened):
    page = opened("algo=gps", "instances=monkey_bananas")
    assert page.locator("[data-role=caption]:visible").all_text_contents() == ["pending"]
    page.keyboard.press("End")
    assert page.locator("[data-role=caption]").first.text_content() == "achieved"


def test_steppers_in_one_notebook_are_independent(page):
    page.set_content(harness.trace_search("five_cities", algo="ucs")._repr_html_() * 2)
    first, second = (page.frame_locator("iframe").nth(place) for place in (0, 1))
    first.locator("#forward").click()
    page.keyboard.press("PageDown")
    assert [each.locator("#step").inner_text() for each in (first, second)] == ["2", "0"]
    assert page.evaluate("scrollY") == 0
