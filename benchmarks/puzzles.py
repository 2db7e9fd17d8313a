"""Times TopSpin, bidirectional search and pattern databases. Peers that are not given are skipped.

A peer reads a state a line, and prints `result COST NODES SECONDS` for each. The one for TopSpin
(14,4) runs IDA* with a database of the tokens 1 to 6, and first prints `built SECONDS`. The one for
ten pancakes takes `mm` or `nbs`, and the k of GAP-k, as its arguments.
"""

import argparse
from pathlib import Path
from time import perf_counter

import numpy as np
from timing import harness, header, report, run

from harness.declarations.heuristic import heuristic_from
from harness.domains.permutation.topspin import TopSpin
from harness.engine.limits import UNLIMITED
from harness.exact.distances import sweep_layers

ALONE = "check=path", "workers=1"


def peer(starts: list[str], *command: object) -> dict[str, list[list[float]]]:
    """The numbers of each line that the program prints, by the line's first word."""
    lines: dict[str, list[list[float]]] = {"built": [], "result": []}
    for words in map(str.split, run(*command, given="\n".join(starts)).output.splitlines()):
        if words and words[0] in lines:
            lines[words[0]].append([*map(float, words[1:])])
    return lines


def compare(work: str, rows: list[dict], results: list[list[float]], nodes: str) -> None:
    assert [row["cost"] for row in rows] == [cost for cost, _, _ in results]
    _, their_nodes, theirs = map(sum, zip(*results, strict=True))
    our_nodes, ours = (float(sum(row[name] for row in rows)) for name in (nodes, "seconds"))
    report(work, theirs, ours, f"{theirs / ours:.2f}x", their_nodes, our_nodes)


def seconds_to_build(pattern: list[int]) -> float:
    """Without the cache, and after a smaller database has compiled the sweep."""
    instance = TopSpin(size=14, count=1).load().instances[0]
    for tokens in pattern[:2], pattern:
        pdb = heuristic_from("pdb", instance.domain, instance.goal, {})
        smaller = pdb.abstraction(instance.domain, instance.goal, tokens, "regular", UNLIMITED)
        space, size = smaller.domain.space(smaller.goal), smaller.domain.size
        began = perf_counter()
        sweep_layers(space, smaller.domain.shape, size, smaller.goal[0], np.uint8, UNLIMITED)
    return perf_counter() - began


def topspin(program: Path, count: int) -> None:
    pattern = [1, 2, 3, 4, 5, 6]
    cell = "algo=idastar", "instances=topspin", "instances.size=14", f"instances.count={count}"
    rows = harness(*cell, "heuristic=pdb", f"heuristic.patterns={pattern}", *ALONE).rows
    theirs = peer([row["start"] for row in rows], program)
    compare(f"IDA*, {count} TopSpins", rows, theirs["result"], "generated")
    ((built,),), ours = theirs["built"], seconds_to_build(pattern)
    report("building its database", built, ours, f"{built / ours:.2f}x", "", "")


def pancakes(program: Path) -> None:
    for algo in "mm", "nbs":
        for k in 0, 3:
            cell = f"algo={algo}", "instances=pancake", "instances.size=10", "heuristic=gap"
            rows = harness(*cell, f"heuristic.k={k}", *ALONE).rows
            theirs = peer([row["start"] for row in rows], program, algo, k)
            compare(f"{algo}, GAP-{k}, 100 stacks", rows, theirs["result"], "expanded")


def felner(count: int) -> None:
    """The table of Felner, Korf and Hanan, on other random boards than theirs."""
    header("partition", "lookups", "mean h", "mean generated", "seconds")
    boards = "instances=random_tiles", "instances.width=4", "instances.goal=blank_first"
    every = "[regular,reflected,dual,reflected_dual]"
    for partition, lookups, *more in (
        ("5-5-5", "[regular,reflected]"),
        ("6-6-3", "[regular,reflected]"),
        ("7-8", "[regular]"),
        ("7-8", "[regular,reflected]"),
        ("7-8", "[dual]", "algo.pathmax=both"),
        ("7-8", every, "algo.pathmax=both", "heuristic.pick=random"),
        ("7-8", every, "algo.pathmax=both"),
    ):
        pdb = "heuristic=pdb", f"heuristic.partition={partition}", f"heuristic.lookups={lookups}"
        done = harness("algo=idastar", *boards, f"instances.count={count}", *pdb, *more)
        means = (done.total(name) / count for name in ("h_start", "generated"))
        report(partition, " ".join([lookups, *more]), f"{next(means):.2f}", *means, done.wall)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topspin", type=Path)
    parser.add_argument("--count", type=int, default=5, help="of TopSpins")
    parser.add_argument("--pancakes", type=Path)
    parser.add_argument("--felner", type=int, metavar="BOARDS")
    arguments = parser.parse_args()
    header("work", "peer's seconds", "ours", "ratio", "peer's nodes", "ours")
    if arguments.topspin:
        topspin(arguments.topspin, arguments.count)
    if arguments.pancakes:
        pancakes(arguments.pancakes)
    if arguments.felner:
        felner(arguments.felner)
