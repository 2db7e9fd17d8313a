"""Reads a report's folder with the programs that its users have: a browser and pdfLaTeX."""

import shutil
import subprocess

import pytest

PHONE, LAPTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 720}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]}")


def check_latex(folder, work):
    """Every table compiles with no package, and fits an article's page. Returns their source."""
    tables = "\n\n".join(path.read_text("utf-8") for path in folder.glob("tables/*.tex"))
    document = rf"\documentclass{{article}}\begin{{document}}{tables}\end{{document}}"
    (work / "all.tex").write_text(document, "utf-8")
    command = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=work, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]
    assert b"Overfull" not in done.stdout
    return tables


def check_page(folder, on_a_phone, on_a_laptop):
    """The page opens with these elements in view, cuts nothing off, and has no broken link."""
    playwright = pytest.importorskip("playwright.sync_api")
    path = program("chromium", "chromium-browser", "google-chrome")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=path).new_page(offline=True)
        page.goto((folder / "index.html").as_uri())

        def of_each(selector, value):
            values = page.locator(selector).evaluate_all(f"all => all.map(each => {value})")
            assert values, selector
            return values

        for screen, in_view in ((PHONE, on_a_phone), (LAPTOP, on_a_laptop)):
            page.set_viewport_size(screen)
            assert max(of_each(in_view, "each.getBoundingClientRect().bottom")) < screen["height"]
            of_each("details", "each.open = true")
            assert not any(of_each("html, .scrolls", "each.scrollWidth > each.clientWidth"))
        links = set(of_each("a", "each.getAttribute('href')"))
        assert links == {path.relative_to(folder).as_posix() for path in folder.glob("*/*")}
        assert all(of_each("img", "each.naturalWidth"))
        page.locator("img").first.click()
        page.wait_for_url("**/figures/*.png")
