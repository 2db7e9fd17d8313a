"""Times the ordinary command beside other programs, on the same work. Those not given are skipped.

A tile program reads a board a line, toward the goal 0 1 .. 15, and prints `length nodes seconds`
for each. Burns et al.'s also takes the size of its hash table as an argument.
"""

import argparse
from pathlib import Path

from timing import Run, harness, header, report, run

from harness.domains.published import published

KORF = {int(row["id"]): row for row in published("korf100")}
ALONE = "check=path", "workers=1"


def korfs(ids: list[int], *overrides: str) -> Run:
    only = "instances=korf100", f"instances.only={ids}".replace(" ", "")
    harness(*overrides, "instances=korf100", "instances.only=12")  # compiles, and builds tables
    ours = harness(*overrides, *only)
    assert [row["length"] for row in ours.rows] == [int(KORF[at]["optimal_length"]) for at in ids]
    return ours


def tile_peer(ids: list[int], *command: object) -> tuple[float, Run]:
    theirs = run(*command, given="".join(KORF[at]["tiles"] + "\n" for at in ids))
    lines = [line.split() for line in theirs.output.splitlines()]
    assert [length for length, _, _ in lines] == [KORF[at]["optimal_length"] for at in ids]
    return sum(float(seconds) for _, _, seconds in lines), theirs


def compare(
    work: str, seconds: float, wall: float, ours: Run, our_seconds: float | None = None
) -> None:
    own = our_seconds or ours.total("seconds")
    report(work, seconds, own, f"{seconds / own:.2f}x", wall, ours.wall, f"{wall / ours.wall:.2f}x")


def idastar(program: Path, ids: list[int]) -> None:
    seconds, theirs = tile_peer(ids, program)
    ours = korfs(ids, "algo=idastar", *ALONE)
    assert [row["generated"] for row in ours.rows] == [
        int(KORF[at]["idastar_generated"]) for at in ids
    ]
    compare(f"IDA*, {len(ids)} instances", seconds, theirs.wall, ours)
    ours = korfs(ids, "algo=idastar", "check=path", "workers=2")
    compare("the same, `workers=2`", seconds, theirs.wall, ours, ours.wall)
    hardest = [max(ids, key=lambda at: int(KORF[at]["idastar_generated"]))]
    seconds, theirs = tile_peer(hardest, program)
    compare(
        f"instance {hardest[0]}, `workers=2`",
        seconds,
        theirs.wall,
        korfs(hardest, "algo=idastar", "check=path", "workers=2"),
    )


def astar(program: Path, ids: list[int]) -> None:
    ours = korfs(ids, "algo=astar", *ALONE)
    # Its table does not grow, so it is given one that fits each instance.
    runs = [tile_peer([row["instance"]], program, 2 * row["peak_stored"]) for row in ours.rows]
    compare(
        f"A*, {len(ids)} instances",
        sum(seconds for seconds, _ in runs),
        sum(each.wall for _, each in runs),
        ours,
    )
    peak = max(each.megabytes for _, each in runs)
    report("the same, peak MB", "", "", "", peak, ours.megabytes, f"{peak / ours.megabytes:.2f}x")


def patterns(program: Path) -> None:
    ours = korfs([*KORF], "algo=idastar", "heuristic=pdb", "heuristic.partition=7-8", *ALONE)
    seconds, theirs = tile_peer([*KORF], program)
    compare("IDA*, 7-8 pattern databases", seconds, theirs.wall, ours)


def grids(program: Path, scenarios: list[Path], their_algo: str, algo: str, repeats: int) -> None:
    """Commands are timed with the default check, on one core and then on all of them."""
    for scenario in scenarios:
        (map_name,) = {line.split()[1] for line in scenario.read_text().splitlines()[1:] if line}
        command = (
            "--alg",
            their_algo,
            "--scen",
            scenario,
            "--map",
            scenario.parent / Path(map_name).name,
        )
        theirs = [run(program, *command) for _ in range(repeats)]
        seconds, wall = min(map(_warthog_seconds, theirs)), min(each.wall for each in theirs)
        query = "instances=grid", f"instances.path={scenario}", f"algo={algo}"
        alone = [harness(*query, *ALONE) for _ in range(repeats)]
        assert all(row["is_optimal"] for row in alone[0].rows)
        own = min(each.total("seconds") for each in alone)
        one, both = (
            min(harness(*query, *more, form="table").wall for _ in range(repeats))
            for more in (["workers=1"], [])
        )
        searches = seconds, own, f"{seconds / own:.2f}x"
        commands = wall, one, f"{wall / one:.2f}x", both, f"{wall / both:.2f}x"
        report(f"`{algo}`, {Path(map_name).stem}", *searches, *commands)


def _warthog_seconds(done: Run) -> float:
    names, *lines = (line.split("\t") for line in done.output.splitlines())
    return sum(int(line[names.index("nanos")]) for line in lines) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("korf", "burns", "kociemba", "warthog", "jps"):
        parser.add_argument(f"--{name}", type=Path, metavar="PROGRAM")
    parser.add_argument(
        "--scenarios",
        type=Path,
        nargs="*",
        default=[],
        help="MovingAI scenarios, beside their maps",
    )
    parser.add_argument("--ids", type=int, nargs="*", default=[*KORF], help="of Korf's instances")
    parser.add_argument(
        "--most-generated", type=float, default=3e8, help="by IDA*, on an instance for A*"
    )
    parser.add_argument("--repeats", type=int, default=3, help="of a run on a map; the best counts")
    given = parser.parse_args()
    header("work", "peer's search, s", "ours", "ratio", "peer's command, s", "ours", "ratio")
    if given.korf:
        idastar(given.korf, given.ids)
    if given.burns:
        astar(
            given.burns,
            [at for at in given.ids if int(KORF[at]["idastar_generated"]) <= given.most_generated],
        )
    if given.kociemba:
        patterns(given.kociemba)
    if given.scenarios:
        print()
        names = "peer's search, s", "ours", "ratio", "peer's command, s", "ours, one core", "ratio"
        header("work", *names, "ours, all cores", "ratio")
    if given.warthog:
        grids(given.warthog, given.scenarios, "astar", "astar", given.repeats)
    if given.jps:
        grids(given.jps, given.scenarios, "jps2", "jps", given.repeats)


if __name__ == "__main__":
    main()
