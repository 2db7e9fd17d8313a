import csv
import html
import re
import shutil
import warnings

import pandas as pd
import pytest

from harness.errors import InputError
from harness.report.compare.stored import comparison_report
from harness.report.render import style
from harness.report.render.document import Chart, Document, Table
from harness.report.render.latex import as_tabular
from harness.report.render.publishing import as_page, publish
from tests.report.readers import check_latex, check_page

NAMES = ["<b>a_b&c</b>", "=1+1", "$x%", r"$\frac{$ | [a](b) ~^#", "_mine", "曼哈顿 é"]


@pytest.fixture(scope="module")
def folder(cell, stored, tmp_path_factory):
    """A report whose heuristics, algorithm and instances have awkward names."""
    place = {"instances_settings": "path=<i>路_$.csv", "start": "<script>"}
    rows = stored(
        cell(algo="=1+1", expanded=[3, 40], **place),
        *(cell(name, expanded=[at, 70], **place) for at, name in enumerate(NAMES)),
    )
    folder = tmp_path_factory.mktemp("report")
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)  # such as a missing glyph
        publish(comparison_report(rows, baseline="$x%"), folder)
    return folder


def test_names_stay_text_in_a_page_whose_links_all_lead_somewhere(folder):
    page = (folder / "index.html").read_text("utf-8")
    assert all(name in html.unescape(page) for name in NAMES)
    assert not re.search("<(b|i|script)>", page)
    assert all(link.startswith("data:") for link in re.findall('src="(.*?)"', page))
    links = {link for link in re.findall('href="(.*?)"', page) if not link.startswith("data:")}
    assert links == {path.relative_to(folder).as_posix() for path in folder.glob("*/*")}


def test_names_stay_text_in_markdown(folder):
    text = (folder / "README.md").read_text("utf-8")
    assert "<" not in text
    assert not re.search(r"(?<!\\)\$", text)
    assert r"\| \[a\](b)" in text
    figures = re.findall(r"\]\((figures/.*)\)", text)
    assert len(figures) == 5
    assert all((folder / name).with_suffix(".pdf").exists() for name in figures)


def test_a_spreadsheet_runs_no_name_as_a_formula(folder):
    with (folder / "tables/1_puzzle8.csv").open(encoding="utf-8") as file:
        records = {record["series"]: record for record in csv.DictReader(file)}
    assert float(records["'=1+1"]["expanded"]) == 21.5
    assert {f"astar {name}" for name in NAMES} < records.keys()


def test_the_latex_compiles_without_packages_and_fits_the_page(folder, tmp_path):
    check_latex(folder, tmp_path)


def test_a_browser_shows_the_conclusion_first_and_cuts_nothing_off(folder):
    check_page(folder, on_a_phone="blockquote", on_a_laptop="blockquote, thead")


def test_each_part_of_a_wide_latex_table_names_its_rows():
    numbers = {f"measurement{at}": [at, 100] for at in range(9)}
    frame = pd.DataFrame({"set": "puzzle8", "series": ["one", "other"], **numbers})
    text = as_tabular(Table("wide", "", frame))
    assert text.count("puzzle8 & other") == text.count(r"\noindent\begin{tabular}") > 1


def test_a_statement_with_a_counterexample_is_not_printed_as_a_finding(cell, stored):
    page = as_page(comparison_report(stored(cell("zero", cost=12))))
    assert "Not always true: Every path is optimal." in page
    assert page.count("Not always true") == 1


def test_a_figure_for_a_paper_is_as_wide_as_a_column(folder):
    sizes = {
        re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", path.read_bytes())[1]
        for path in folder.glob("figures/*.column.pdf")
    }
    assert [float(points) / 72 for points in sizes] == [pytest.approx(3.3)]


def test_a_character_that_no_font_has_is_drawn_as_its_code_point():
    assert style.drawable("a\U0010fffd") == "a(U+10FFFD)"


@pytest.mark.parametrize(
    "values",
    [{"status": ["time_limit"] * 2}, {"optimal_cost": [0, 0], "expanded": 0, "seconds": 0}],
)
def test_rows_with_nothing_to_compare_are_still_drawn(cell, stored, values):
    report = comparison_report(stored(cell("zero", **values), cell("pdb", **values)), None, "zero")
    with style.styled(), warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        figures = [each.draw() for each in report.exhibits() if isinstance(each, Chart)]
    assert figures
    assert all(
        each.get_supxlabel() or panel.get_xlabel() for each in figures for panel in each.axes
    )


@pytest.mark.parametrize(
    ("status", "outcome"),
    [
        ("unsolvable", "holds"),
        ("cutoff", "holds"),
        ("time_limit", "untested"),
        ("gave_up", "fails"),
    ],
)
def test_neither_a_proof_nor_a_limit_is_a_failure(cell, stored, status, outcome):
    (section,) = comparison_report(stored(cell("zero", status=status))).sections
    assert [each.outcome for each in section.verdicts[:2]] == [outcome, "untested"]
    assert section.exhibits[0].caption.endswith("so there are no means.")


def test_a_second_report_removes_the_firsts_files_and_no_others(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "report")
    (copy / "figures/mine.png").touch()
    publish(Document("Empty", "", []), copy)
    left = {path.name for path in copy.glob("*/*")}
    assert left == {"mine.png", "verdicts.csv", "verdicts.tex"}


@pytest.mark.parametrize(
    ("baseline", "series"),
    [
        ("manhattan", "astar manhattan"),
        ("bfs", "bfs"),
        ("idastar manhattan", "idastar manhattan"),
        ("algo=idastar", "idastar manhattan"),
        ("algo != astar and heuristic in [manhattan]", "idastar manhattan"),
        ({"algo": "bfs"}, "bfs"),
    ],
)
def test_a_baseline_is_a_heuristic_an_algorithm_or_a_series(cell, stored, baseline, series):
    rows = stored(cell("manhattan", algo="idastar"), cell("manhattan"), cell(algo="bfs"))
    table = next(comparison_report(rows, baseline=baseline).exhibits()).frame
    assert table.loc[table["notes"] == "baseline", "series"].tolist() == [series]


def test_an_unknown_baseline_gets_the_nearest_name(cell, stored):
    with pytest.raises(InputError, match="did you mean 'manhattan'"):
        comparison_report(stored(cell("manhattan")), baseline="manhatan")
