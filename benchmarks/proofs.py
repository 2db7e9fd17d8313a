"""Times proofs and translated heuristics, or checks both on many seeded mutants.

python -m benchmarks.proofs times
python -m benchmarks.proofs searches KORF_INSTANCE...
python -m benchmarks.proofs mutants BOARD FIRST_SEED COUNT    (2x3, 3x2, 2x4 or pancakes)
"""

import runpy
import sys
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

from harness import solve
from harness.translation import StateShape, formula, prove_consistent, translate
from tests.support import ROOT
from tests.translation.mutations import check_mutant


def times() -> None:
    conflicts = runpy.run_path(str(ROOT / "examples/conflicts.py"))
    print("puzzle | heuristic | result | CPU seconds to translate | to prove")
    for side in (4, 5):
        conflicts["leavers"].__globals__["WIDTH"] = side
        shape = StateShape.tiles(side, side)
        for name in ("misplaced", "manhattan", "leavers", "pairwise", "linear_conflict"):
            function = conflicts.get(name) or formula(name, shape)
            _time(f"{side}x{side}", name, function, shape, range(side * side))
    shape = StateShape.pancakes(40)
    _time("40 pancakes", "gap", formula("gap", shape), shape, range(1, 41))


def _time(puzzle, name, function, shape, goal) -> None:
    began = time.process_time()
    translation = translate(function, shape, goal)
    translated = time.process_time()
    status = prove_consistent(translation, 600).status
    seconds = f"{translated - began:.2f} | {time.process_time() - translated:.2f}"
    print(f"{puzzle} | {name} | {status} | {seconds}", flush=True)


def plain_manhattan(state, goal):
    return sum(abs(c // 4 - t // 4) + abs(c % 4 - t % 4) for c, t in enumerate(state) if t)


def searches(*instances: str) -> None:
    """IDA* with a built-in heuristic, and with the same one in plain Python."""
    leavers = runpy.run_path(str(ROOT / "examples/conflicts.py"))["leavers"]
    leavers.__globals__["WIDTH"] = 4
    print("heuristic | generated | seconds built in | translated | ratio")
    for name, function in (("manhattan", plain_manhattan), ("linear_conflict", leavers)):
        totals = []
        for heuristic in (name, function):
            rows = [
                solve(
                    "korf100",
                    algo="idastar",
                    heuristic=heuristic,
                    settings={"instances.only": int(n)},
                )
                for n in instances
            ]
            totals.append((sum(row.generated for row in rows), sum(row.seconds for row in rows)))
        (generated, built_in), (same, translated) = totals
        assert generated == same
        print(f"{name} | {same} | {built_in:.2f} | {translated:.2f} | {translated / built_in:.2f}")


def mutants(board: str, first: str, count: str) -> None:
    consistency, dominance, wrong = Counter(), Counter(), []
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for seed in range(int(first), int(first) + int(count)):
            try:
                one, other = check_mutant(seed, board, Path(folder), seconds=2)
            except Exception as error:
                wrong.append(seed)
                print(f"seed {seed}: {error!r:.300}", flush=True)
                continue
            consistency[one] += 1
            dominance[other] += 1
    print(f"{board}: consistency {dict(consistency)}, dominance {dict(dominance)}, wrong {wrong}")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    {"times": times, "searches": searches, "mutants": mutants}[sys.argv[1]](*sys.argv[2:])
