"""Whole tasks through the commands and the Python API, on small and large seeded inputs."""

import argparse
import heapq
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from time import perf_counter

import numpy as np
import pyarrow as pa
import timing
from timing import header, report

import harness
from harness.config.arguments import config_from
from harness.results.store import Store
from harness.run.execution import run_cell
from harness.run.sweeps import plan_cells

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
AUDIT = {"module": "harness.audit"}


class EightPuzzle:
    initial, goal = (8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)

    def actions(self, state):
        blank = state.index(0)
        return [
            cell
            for cell in (blank - 3, blank - 1, blank + 1, blank + 3)
            if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3)
        ]

    def result(self, state, cell):
        tiles = list(state)
        tiles[state.index(0)], tiles[cell] = state[cell], 0
        return tuple(tiles)

    def is_goal(self, state):
        return state == self.goal

    def h(self, state):
        return sum(0 != tile != home for tile, home in zip(state, self.goal, strict=True))


def plain_astar(problem):
    ages, reached = count(0, -1), {problem.initial: (0, None)}
    frontier = [(0, 0, 0, 0, problem.initial)]
    while not problem.is_goal((node := heapq.heappop(frontier))[4]):
        *_, g, state = node
        if g == reached[state][0]:
            for action in problem.actions(state):
                child = problem.result(state, action)
                if child not in reached or g + 1 < reached[child][0]:
                    reached[child], h = (g + 1, state), problem.h(child)
                    heapq.heappush(frontier, (g + 1 + h, h, next(ages), g + 1, child))
    return node[3]


def command(name: str, *overrides: str, repeats: int = 3, **module: str) -> None:
    runs = [timing.harness(*overrides, form="table", **module) for _ in range(repeats)]
    report(name, min(each.wall for each in runs), runs[-1].megabytes)


def call(name: str, function: Callable[[], object]) -> None:
    seconds = []
    for _ in range(3):
        began = perf_counter()
        function()
        seconds.append(perf_counter() - began)
    report(name, min(seconds), "")


def many_short_searches() -> None:
    everyone = "instances=puzzle8_all"
    report(
        "the searches of `puzzle8_all`", timing.harness(everyone, "workers=1").total("seconds"), ""
    )
    command("its whole command, on one core", everyone, "workers=1", repeats=1)
    command("the same, on all cores", everyone, repeats=1)
    with tempfile.TemporaryDirectory() as folder:
        boards, count = Path(folder) / "boards.txt", 200_000
        boards.write_text("1 2 3 4 5 6 7 0 8\n" * count)
        settings = {"instances": "tiles", "instances.path": boards, "workers": 1, "reuse": False}
        config = config_from("config", settings, {"results_dir": folder})
        (cell,) = plan_cells([config], is_sweep=False)
        call(f"searching, checking and storing {count:,} one-move boards", partial(run_cell, cell))


def readers(folder: Path, side: int) -> None:
    random = np.random.default_rng(0)
    cells = np.where(random.random((side, side)) < 0.1, ord("@"), ord(".")).astype(np.uint8)
    cells[:4, :4], cells[:, -1] = ord("."), ord("\n")
    (folder / "map.txt").write_bytes(cells.tobytes())
    short = "instances.start=[0,0]", "instances.goal=[3,3]", "check=path"
    command(
        f"a short query on a map of {side}x{side}",
        "instances=grid",
        f"instances.path={folder / 'map.txt'}",
        *short,
    )
    arcs = random.integers(1, side**2 // 64, (side**2 // 16, 3))
    np.savetxt(folder / "arcs.csv", arcs, "%d", ",")
    command(
        f"a query on an edge list of {len(arcs):,} rows",
        "instances=graph",
        f"instances.path={folder / 'arcs.csv'}",
        "instances.count=1",
        "check=path",
    )


def large_store(folder: Path) -> None:
    in_folder = sys.executable, "-m", "harness", f"results_dir={folder}"
    timing.run(*in_folder, "instances=puzzle8_all", "check=path")
    store = Store(folder)
    (table,) = store.read(*store.cells())
    for copy in range(11):
        for name in ("cell", "identity", "algo_settings"):
            table = table.set_column(
                table.column_names.index(name), name, pa.repeat(f"copy{copy}", len(table))
            )
        store.write(f"copy{copy}", table, [])
    call(f"`load_results` of {12 * len(table):,} rows", partial(harness.load_results, folder))
    report("the default command beside them", timing.run(*in_folder).wall, "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="also the tasks that take minutes")
    is_long = parser.parse_args().long
    header("task", "seconds", "peak MB")
    command("the default command")
    command(
        "100 tiny cells",
        "-m",
        "algo=astar,idastar",
        "heuristic=manhattan,misplaced",
        "depth_bound=range(1,26)",
        "instances.count=3",
    )
    many_short_searches()
    command("an audit of the 8-puzzle", **AUDIT)
    command(
        "the same, of a user's function",
        f"heuristic={EXAMPLES / 'conflicts.py'}:pairwise",
        **AUDIT,
    )
    command("a sampled audit of the 15-puzzle", "instances=korf100", "method=sampled", **AUDIT)
    call("`audit_heuristic` on the 8-puzzle", partial(harness.audit_heuristic, "manhattan"))
    call(
        "`solve` of a Python problem, `check=path`",
        partial(harness.solve, EightPuzzle(), check="path"),
    )
    call("a plain `heapq` A* on the same class", partial(plain_astar, EightPuzzle()))
    with tempfile.TemporaryDirectory() as name:
        for side in (1264, 4000):
            readers(Path(name), side)
        large_store(Path(name) / "store")
        os.environ["HARNESS_CACHE_DIR"] = str(Path(name) / "cache")
        command("the default command, from an empty cache", repeats=1)
        if is_long:
            long_tasks(Path(name))


def long_tasks(folder: Path) -> None:
    once = partial(command, repeats=1)
    for when in ("from an empty cache", "redrawn"):
        study = timing.run(
            sys.executable, "-m", "harness.report", f"results_dir={folder / 'study'}"
        )
        report(f"the study, {when}", study.wall, study.megabytes)
    once(
        "an audit of the 3x4 puzzle",
        "instances=tiles",
        "instances.width=4",
        "instances.height=3",
        **AUDIT,
    )
    patterns = "algo=idastar", "heuristic=pdb"
    for partition in ("6-6-3", "7-8"):
        once(
            f"building {partition}",
            *patterns,
            f"heuristic.partition={partition}",
            "instances=korf100",
            "instances.only=12",
        )
    once(
        "building 6-6-6-6",
        *patterns,
        "instances=korf_felner24",
        "instances.only=38",
        "limits.expansions=1",
    )
    once(
        "24-puzzles 25, 38 and 40, on one core",
        *patterns,
        "instances=korf_felner24",
        "instances.only=[25,38,40]",
        "workers=1",
    )


if __name__ == "__main__":
    main()
