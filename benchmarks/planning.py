"""Times A* beside Fast Downward's, on the same translated tasks.

The times are the CPU times of the searches alone. So is the memory: what a process gains after its
first expansion. That leaves out Python and its libraries. Memory is compared for h = 0, on the
tasks where Fast Downward gains 8 MB or more.
"""

import argparse
import csv
import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from timing import header, report, run

from harness.algorithms.astar import AStar
from harness.declarations.heuristic import heuristic_from
from harness.domains.pddl.domain import PddlDomain
from harness.domains.pddl.files import domain_file
from harness.domains.pddl.sas import read_sas
from harness.domains.pddl.translator import Translator
from harness.engine.driver import Query, Setup
from harness.engine.limits import UNLIMITED, Limits, resident_bytes

THEIR_NAMES = {"zero": "const(0)", "hmax": "hmax()", "lmcut": "lmcut()"}
LEAST_MEGABYTES = 8


class Measure(NamedTuple):
    cost: float
    expanded: int
    seconds: float
    megabytes: float


def theirs(program: Path, sas: Path, heuristic: str) -> Measure:
    search = "--search", f"astar({THEIR_NAMES[heuristic]})"
    plan = "--internal-plan-file", sas.with_suffix(".plan")
    output = run(program, *search, *plan, given=sas.read_text()).output

    def number(pattern: str) -> float:
        return float(re.findall(pattern, output)[0])

    kilobytes = number(r"Peak memory: (\d+) KB") - number(
        r"(\d+) KB\] Conducting best first search"
    )
    return Measure(
        number(r"Plan cost: (\d+)"),
        int(number(r"Expanded (\d+) state")),
        number(r"Search time: (\S+)s"),
        kilobytes / 1024,
    )


def ours(sas: Path, heuristic: str) -> Measure:
    """Call it in a new process, whose memory no earlier search has touched."""
    domain = PddlDomain(read_sas(sas.read_text(), sas), sas.name)
    estimator = heuristic_from(heuristic, domain, (), {}).estimator(domain, (), UNLIMITED)
    searcher = AStar().searcher(domain, Setup(domain.shape, estimator))
    query = Query(domain.space(()), estimator, np.array([domain.start]))
    searcher.solve(query, Limits(expansions=1))  # This compiles, or loads the machine code.
    before = resident_bytes()
    outcome = searcher.solve(query, Limits())
    # The process grows by less than the search takes if it reuses memory that it had freed.
    megabytes = max(resident_bytes() - before, searcher.bytes_used()) / 2**20
    return Measure(outcome.claimed_cost, outcome.expanded, outcome.cpu_seconds, megabytes)


def summarise(what: str, ratios: dict[str, list[float]], worst: Callable[..., str]) -> None:
    by_domain = {domain: geometric_mean(each) for domain, each in ratios.items()}
    if by_domain:
        name = worst(by_domain, key=by_domain.get)
        mean = geometric_mean(by_domain.values())
        report(what, len(by_domain), f"{mean:.2f}x", f"{name}, {by_domain[name]:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="Fast Downward's search program, `downward`")
    parser.add_argument("folder", type=Path, help="a copy of aibasel/downward-benchmarks")
    parser.add_argument(
        "--tasks",
        type=Path,
        default=Path(__file__).with_name("planning_tasks.csv"),
        help="a table with the columns `heuristic` and `task`, a path within the folder",
    )
    given = parser.parse_args()
    speed = {heuristic: defaultdict(list) for heuristic in THEIR_NAMES}
    memory = defaultdict(list)
    header("h", "task", "expanded", "ours", "seconds", "ours", "speed", "MB", "ours")
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        for line in csv.DictReader(given.tasks.read_text().splitlines()):
            heuristic, path = line["heuristic"], given.folder / line["task"]
            sas = Path(folder, "task.sas")
            sas.write_text(Translator(domain_file(path), path, UNLIMITED).sas_text())
            peer = theirs(given.program, sas, heuristic)
            own = processes.submit(ours, sas, heuristic).result()
            assert own.cost == peer.cost, path
            ratio = peer.seconds / own.seconds
            speed[heuristic][path.parent.name].append(ratio)
            if heuristic == "zero" and peer.megabytes >= LEAST_MEGABYTES:
                memory[path.parent.name].append(own.megabytes / peer.megabytes)
            report(
                *(heuristic, line["task"], peer.expanded, own.expanded, peer.seconds, own.seconds),
                *(f"{ratio:.2f}x", peer.megabytes, own.megabytes),
            )
    print()
    header("ours against theirs", "domains", "geometric mean", "worst domain")
    for heuristic, ratios in speed.items():
        summarise(f"speed with {heuristic}", ratios, min)
    summarise("memory with zero", memory, max)


if __name__ == "__main__":
    main()
