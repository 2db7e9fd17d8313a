"""Writes a report's folder: the two pages, the figures and the tables."""

import base64
import io
from contextlib import suppress
from pathlib import Path

import jinja2
from matplotlib.layout_engine import ConstrainedLayoutEngine

from harness.progress import progress
from harness.report.render.document import Chart, Report, Table
from harness.report.render.style import styled
from harness.report.render.tables import as_csv, as_tabular, cells
from harness.report.render.text import as_markdown

_MANIFEST = ".files"  # what the last run wrote, so that nothing else is ever deleted


def publish(report: Report, folder: Path) -> Path:
    """Replace the folder's report, and return the path of the page."""
    files = _figures(report)
    for table in (report.verdict_table(), *report.exhibits()):
        if isinstance(table, Table):
            files[f"tables/{table.name}.csv"] = as_csv(table).encode()
            files[f"tables/{table.name}.tex"] = as_tabular(table).encode()
    files |= _pages(report, files)
    _remove_stale(folder, files)
    for name, content in {_MANIFEST: "\n".join(files).encode(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder / "index.html"


def _figures(report: Report) -> dict[str, bytes]:
    charts = [each for each in report.exhibits() if isinstance(each, Chart)]
    files = {}
    with styled(), progress("drawing", len(charts), " figures") as bar:
        for chart in charts:
            figure, png, pdf = chart.draw(), io.BytesIO(), io.BytesIO()
            # Laid out here, once: `savefig` would rehearse the whole drawing for each format.
            ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.08).execute(figure)
            figure.set_layout_engine(None)
            figure.savefig(png, format="png")
            figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
            files[f"figures/{chart.name}.png"] = png.getvalue()
            files[f"figures/{chart.name}.pdf"] = pdf.getvalue()
            bar.update()
    return files


def _pages(report: Report, files: dict[str, bytes]) -> dict[str, bytes]:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["chart"] = lambda exhibit: isinstance(exhibit, Chart)
    templates.filters |= {
        "cells": cells,
        "markdown": as_markdown,
        "embedded": lambda chart: base64.b64encode(files[f"figures/{chart.name}.png"]).decode(),
    }
    return {
        name: templates.get_template(f"{name}.j2").render(report=report).encode()
        for name in ("index.html", "README.md")
    }


def _remove_stale(folder: Path, files: dict[str, bytes]) -> None:
    with suppress(FileNotFoundError):
        stale = set((folder / _MANIFEST).read_text("utf-8", "replace").splitlines()) - files.keys()
        for path in folder.glob("*/*"):
            if path.relative_to(folder).as_posix() in stale:
                path.unlink(missing_ok=True)
