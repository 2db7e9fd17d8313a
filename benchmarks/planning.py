"""Times A* beside Fast Downward's, on the same translated tasks.

The times are the CPU times of the searches alone. Memory is given for h = 0, and is also that of
the search alone: the peak of a process, less what it holds before its first expansion.
"""

import argparse
import csv
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from timing import harness, header, report, run

from harness.domains.pddl.domain import PddlDomain
from harness.domains.pddl.files import domain_file
from harness.domains.pddl.translator import Translator
from harness.engine.limits import UNLIMITED

THEIR_NAMES = {"zero": "const(0)", "hmax": "hmax()", "lmcut": "lmcut()"}
LEAST_MEGABYTES = 8  # Below this, a difference of peaks is mostly noise.


class Measure(NamedTuple):
    cost: float
    expanded: int
    seconds: float
    megabytes: float | None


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
        kilobytes / 1024 if heuristic == "zero" else None,
    )


def ours(sas: Path, heuristic: str, is_compiled: bool) -> Measure:
    command = "instances=pddl", f"instances.path={sas}", f"heuristic={heuristic}", "check=path"
    if heuristic != "zero":
        (row,) = harness(*command).rows
        return Measure(row["cost"], row["expanded"], row["cpu_seconds"], None)
    idle_command = *command, "limits.expansions=1"
    if not is_compiled:  # Compiling is not timed, but it does take memory.
        harness(*command)
        harness(*idle_command)
    whole, idle = harness(*command), harness(*idle_command)
    (row,) = whole.rows
    return Measure(
        row["cost"], row["expanded"], row["cpu_seconds"], whole.megabytes - idle.megabytes
    )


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
    memory, compiled = defaultdict(list), set()
    header("h", "task", "expanded", "ours", "seconds", "ours", "speed", "MB", "ours")
    with TemporaryDirectory() as folder:
        for line in csv.DictReader(given.tasks.read_text().splitlines()):
            heuristic, path = line["heuristic"], given.folder / line["task"]
            translator = Translator(domain_file(path), path, UNLIMITED)
            sas = Path(folder, "task.sas")
            sas.write_text(translator.sas_text())
            shape = PddlDomain(translator.task(), path.name).shape
            kind = heuristic, shape.words, shape.unit_costs
            peer, own = (
                theirs(given.program, sas, heuristic),
                ours(sas, heuristic, kind in compiled),
            )
            compiled.add(kind)
            assert own.cost == peer.cost, path
            ratio = peer.seconds / own.seconds
            speed[heuristic][path.parent.name].append(ratio)
            if peer.megabytes and own.megabytes and peer.megabytes >= LEAST_MEGABYTES:
                memory[path.parent.name].append(max(own.megabytes, 1) / peer.megabytes)
            report(
                *(heuristic, line["task"], peer.expanded, own.expanded, peer.seconds, own.seconds),
                *(f"{ratio:.2f}x", peer.megabytes or "", own.megabytes or ""),
            )
    print()
    header("ours against theirs", "domains", "geometric mean", "worst domain")
    for heuristic, ratios in speed.items():
        summarise(f"speed with {heuristic}", ratios, min)
    summarise("memory with zero", memory, max)


if __name__ == "__main__":
    main()
