"""Turns a document into files: the pages, the figures and the tables."""

import base64
import io
from pathlib import Path
from typing import Any

import jinja2
from matplotlib.layout_engine import ConstrainedLayoutEngine

from harness.formats.markup import as_markdown
from harness.progress import progress
from harness.report.render.document import Chart, Document, Table
from harness.report.render.folder import PAGES, SIGNATURE, replace_files
from harness.report.render.latex import as_tabular
from harness.report.render.style import styled
from harness.report.render.tables import as_csv, cells

_METADATA: dict[str, dict[str, Any]] = {
    "png": {"Comment": SIGNATURE},
    "pdf": {"CreationDate": None},
}


def publish(report: Document, folder: Path) -> Path:
    """Replace the folder's report, and return the path of the page."""
    files = _figures(report, has_pdfs=True)
    files["tables/verdicts.csv"] = as_csv(report.verdict_table()).encode()
    files["tables/verdicts.tex"] = as_tabular(report.verdicts_in_words()).encode()
    for table in report.exhibits():
        if isinstance(table, Table):
            files[f"tables/{table.name}.csv"] = as_csv(table).encode()
            files[f"tables/{table.name}.tex"] = as_tabular(table).encode()
    templates = _templates(files)
    for name in PAGES:
        files[name] = templates.get_template(f"{name}.j2").render(report=report).encode()
    for section in report.sections if report.highlights else ():
        page = templates.get_template("section.md.j2").render(section=section, is_alone=True)
        files[f"{section.name}.md"] = page.encode()
    replace_files(folder, files)
    return folder / PAGES[0]


def as_page(report: Document) -> str:
    """The page with no links to other files, to be shown in a notebook."""
    template = _templates(_figures(report, has_pdfs=False)).get_template("index.html.j2")
    return template.render(report=report, has_files=False)


def _figures(report: Document, has_pdfs: bool) -> dict[str, bytes]:
    charts = [each for each in report.exhibits() if isinstance(each, Chart)]
    files: dict[str, bytes] = {}
    with progress("drawing", len(charts), " figures") as bar:
        for chart in charts:
            name = f"figures/{chart.name}"
            files |= _drawn(chart, name, chart.is_narrow, ("png", "pdf") if has_pdfs else ("png",))
            if has_pdfs and report.is_for_papers:
                files |= _drawn(chart, f"{name}.column", True, ("pdf",))
            bar.update()
    return files


def _drawn(chart: Chart, name: str, is_narrow: bool, formats: tuple[str, ...]) -> dict[str, bytes]:
    files = {}
    with styled(is_narrow):
        figure, pad = chart.draw(), 0.03 if is_narrow else 0.09
        # Laid out here, once: `savefig` would rehearse the whole drawing for each format.
        ConstrainedLayoutEngine(w_pad=pad, h_pad=pad).execute(figure)
        figure.set_layout_engine(None)
        for suffix in formats:
            content = io.BytesIO()
            figure.savefig(content, format=suffix, metadata=_METADATA[suffix])
            files[f"{name}.{suffix}"] = content.getvalue()
    return files


def _templates(files: dict[str, bytes]) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"signature": SIGNATURE, "has_files": True, "is_alone": False}
    templates.tests["chart"] = lambda exhibit: isinstance(exhibit, Chart)
    templates.filters |= {
        "cells": cells,
        "markdown": as_markdown,
        "embedded": lambda chart: base64.b64encode(files[f"figures/{chart.name}.png"]).decode(),
    }
    return templates
