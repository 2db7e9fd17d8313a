"""The CPU time and the memory that reading a large edge list takes.

    python benchmarks/edge_lists.py [--rows N] [--nodes N]

To measure another checkout, put its root in PYTHONPATH.
"""

import argparse
import random
import resource
import tempfile
import time
from pathlib import Path

from harness.domains.graph.readers import read_graph


def write_edges(path: Path, rows: int, nodes: int) -> None:
    draw = random.Random(0).randrange
    with path.open("w") as file:
        file.write("source,target,cost\n")
        file.writelines(f"n{draw(nodes)},n{draw(nodes)},{draw(1000) / 10}\n" for _ in range(rows))


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--nodes", type=int, default=250_000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "edges.csv"
        write_edges(path, 10, 5)
        read_graph(path)  # This loads the libraries, which are not part of the cost of a row.
        write_edges(path, given.rows, given.nodes)
        before, started = peak_bytes(), time.process_time()
        read_graph(path)
        seconds, used = time.process_time() - started, peak_bytes() - before
    print(f"{seconds:.2f} s of CPU, and {used / given.rows:.0f} bytes a row")


if __name__ == "__main__":
    main()
