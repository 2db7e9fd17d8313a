"""Wraps another program as a search, so that its paths are replayed, checked and stored.

    search-harness run algo=examples/external.py:search instances.count=10

The program here is external_solver.py. Any command that takes a board and prints moves would do.
"""

import json
import subprocess
import sys
from pathlib import Path

COMMAND = [sys.executable, Path(__file__).with_name("external_solver.py")]


def search(problem):
    boards = [" ".join(map(str, board)) for board in (problem.initial, problem.goals[0])]
    done = subprocess.run([*COMMAND, *boards], capture_output=True, text=True, check=True)
    answer = json.loads(done.stdout)
    return {"path": answer["moves"], "expanded": answer["expanded"]}
