"""Writes a trace's page, pictures and tables."""

from pathlib import Path

from harness.atomic import written_whole
from harness.cache import digest
from harness.declarations.instances import Instance
from harness.paths import located
from harness.run.cells import Cell, as_json
from harness.trace.model import Trace
from harness.trace.record.coverage import Coverage
from harness.trace.render.documents import latex, markdown
from harness.trace.render.dot import dot
from harness.trace.render.fonts import literal_text
from harness.trace.render.graph_picture import graph_picture
from harness.trace.render.grid_map import map_png
from harness.trace.render.page import page
from harness.trace.render.picture import captioned_picture
from harness.trace.render.png import png
from harness.trace.render.svg import svg


def folder_of(cell: Cell, instance: Instance) -> Path:
    """Named for the run. The digest tells apart the runs that differ in a setting or a board."""
    config = cell.resolved_config()
    settings = as_json([config[key] for key in ("algo", "heuristic", "instances", "depth_bound")])
    heuristic = [cell.heuristic.kind] if cell.heuristic else []
    names = [cell.algorithm.kind, *heuristic, cell.instance_set.kind, str(instance.id)]
    results = located(cell.settings["results_dir"])
    return results / "trace" / "-".join([*names, digest(settings)[:6]])


@literal_text()
def write_files(trace: Trace, coverage: Coverage | None, folder: Path) -> list[Path]:
    picture = captioned_picture(trace)
    stem = "goal_tree" if trace.is_goal_tree else "tree"
    contents = {
        "trace.html": page(trace, coverage).encode(),
        f"{stem}.png": png(picture),
        f"{stem}.svg": svg(picture, trace.title).encode(),
        f"{stem}.dot": dot(trace).encode(),
        "table.tex": latex(trace).encode(),
        "table.md": markdown(trace).encode(),
    }
    if coverage:
        contents["map.png"] = map_png(trace.longer or trace, coverage)
    if trace.graph:
        graph = graph_picture(trace.graph)
        contents |= {"graph.png": png(graph), "graph.svg": svg(graph, trace.title).encode()}
    for name, content in contents.items():
        with written_whole(folder / name) as file:
            file.write(content)
    return [folder / name for name in contents]
