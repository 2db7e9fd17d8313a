"""Writes a trace's pictures and its page."""

from pathlib import Path

from harness.atomic import written_whole
from harness.cache import digest
from harness.declarations.instances import Instance
from harness.paths import located
from harness.run.cells import Cell, as_json
from harness.trace.model import Trace
from harness.trace.record.coverage import Coverage
from harness.trace.render.dot import dot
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


def write_files(trace: Trace, coverage: Coverage | None, folder: Path) -> list[Path]:
    picture = captioned_picture(trace)
    cells = map_png(trace, coverage) if coverage else None
    stem = "goal_tree" if trace.is_goal_tree else "tree"
    contents = {
        "trace.html": page(trace, cells).encode(),
        f"{stem}.png": png(picture),
        f"{stem}.svg": svg(picture, trace.title).encode(),
        f"{stem}.dot": dot(trace).encode(),
        **({"map.png": cells} if cells else {}),
    }
    for name, content in contents.items():
        with written_whole(folder / name) as file:
            file.write(content)
    return [folder / name for name in contents]
