"""Times the grading of a class, in which one file in ten loops, exits, crashes or fails to load.

python benchmarks/grading.py [FILES]
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from time import perf_counter

EXAMPLES = Path(__file__).parents[1] / "examples"
ASTAR, HEURISTICS = ((EXAMPLES / name).read_text("utf-8") for name in ("astar.py", "conflicts.py"))
WORKING = {
    "algo": [
        f"{source}\nanswer = astar\n"
        for source in (
            ASTAR,
            ASTAR.replace("g + cost < best_g.get(child, inf)", "child not in best_g"),
            ASTAR.replace(
                "g + cost < best_g.get(child, inf)", "g + cost <= best_g.get(child, inf)"
            ),
        )
    ],
    "heuristic": [
        f"{HEURISTICS}\nanswer = {name}\n" for name in ("manhattan", "pairwise", "leavers")
    ],
}
BROKEN = [
    "def answer(first, second):\n    while True:\n        pass\n",
    "def answer(first, second):\n    raise SystemExit\n",
    "import os\ndef answer(first, second):\n    os.abort()\n",
    "while True:\n    pass\n",
    "def answer(:\n",
]


def grade(group, count):
    with tempfile.TemporaryDirectory() as folder:
        for at in range(count):
            sources = BROKEN if at % 10 == 9 else WORKING[group]
            source = sources[(at // 10 if sources is BROKEN else at) % len(sources)]
            Path(folder, f"{at}.py").write_text(f"{source}# {at}\n", "utf-8")
        options = f"{group}=*.py:answer", "workers=2", "feedback=pages", "format=csv"
        began = perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "harness.audit", *options],
            cwd=folder,
            capture_output=True,
            text=True,
        )
    statuses = Counter(line.split(",")[1] for line in done.stdout.splitlines()[1:])
    print(f"{group}: {count} files in {perf_counter() - began:.0f} s: {dict(statuses)}")


if __name__ == "__main__":
    for group in WORKING:
        grade(group, int(sys.argv[1]) if len(sys.argv) > 1 else 150)
