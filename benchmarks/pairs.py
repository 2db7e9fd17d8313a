"""Nanoseconds a generated node, for every algorithm on every compiled domain."""

import argparse

from timing import harness, header, report

from harness.config.options import choices

DOMAINS = {
    "15-puzzle": ("instances=korf100", "instances.only=[1,3,14]"),
    "24-puzzle": ("instances=korf_felner24", "instances.only=[1,2,3]"),
    "grid": (
        "instances=mazes",
        "instances.style=obstacles",
        "instances.width=1000",
        "instances.count=5",
    ),
    "pancakes": ("instances=pancake", "instances.size=16", "instances.count=3"),
    "Hanoi": ("instances=hanoi", "instances.size=13", "instances.pegs=4", "instances.count=3"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graph", help="a graph file, for one more column")
    parser.add_argument("--expansions", type=int, default=300_000)
    given = parser.parse_args()
    domains = DOMAINS | (
        {"graph": ("instances=graph", f"instances.path={given.graph}", "instances.count=5")}
        if given.graph
        else {}
    )
    algorithms = [name for name in choices("algo") if name not in ("gps", "jps", "python")]
    common = "-m", "check=path", "workers=1", f"limits.expansions={given.expansions}"
    columns = []
    for overrides in domains.values():
        rows = harness(*common, *overrides, f"algo={','.join(algorithms)}").rows
        rows += harness(*common, *overrides, "algo=dls", "depth_bound=50").rows
        own = [[row for row in rows if row["algo"] == algo] for algo in algorithms]
        columns.append(
            [
                1e9 * sum(row["seconds"] for row in each) / sum(row["generated"] for row in each)
                for each in own
            ]
        )
    header("algo", *domains)
    for algo, *times in zip(algorithms, *columns, strict=True):
        report(f"`{algo}`", *(f"{each:.0f}" for each in times))


if __name__ == "__main__":
    main()
