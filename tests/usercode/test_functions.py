"""Users' own heuristics and problems."""

import logging

import numpy as np
import pytest

import harness
from harness import InputError
from tests.support import ROOT, command, json_rows, manhattan, results, row, rows, write

BOARD = "instances=tiles", "instances.start=780/654/123"
MANHATTAN = """
def steps(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)

def h(state, goal, weight=1):
    total = 0
    for cell in range(9):
        if state[cell]:
            total += steps(cell, goal.index(state[cell]))
    return weight * total
"""


@pytest.mark.parametrize(("compile", "how"), [("true", "by Numba"), ("false", "as Python")])
def test_a_function_searches_as_the_built_in_one_does(caplog, compile, how):
    caplog.set_level(logging.INFO)
    write("mine.py", MANHATTAN)
    ours, theirs = (
        rows("heuristic=manhattan", "instances.count=5"),
        rows("heuristic=mine.py:h", "instances.count=5", f"heuristic.compile={compile}"),
    )
    assert how in caplog.text
    assert [(each.moves, each.expanded, each.states_checked) for each in ours] == [
        (each.moves, each.expanded, each.states_checked) for each in theirs
    ]
    for each in theirs:
        assert each.h_calls == (each.generated + 1 if compile == "false" else None)
    assert row(*BOARD, "heuristic=mine.py:h", "heuristic.args={weight:0.5}").h_start == 7


@pytest.mark.parametrize(
    ("body", "value"),
    [
        ("{7: 3}.get(state[0], 0)", 3),
        ("2 ** -state[0]", 2**-7),
        ("(state[0] * 4 * 10**18 + 3) % 5", 3),
        ("state[0] << 70 >> 70", 7),
        ("__import__('numpy').float32(2.5)", 2.5),
    ],
)
def test_python_has_the_last_word_on_what_a_function_means(body, value):
    write("mine.py", f"def h(state, goal):\n    return {body}\n")
    assert row(*BOARD, "heuristic=mine.py:h", "limits.expansions=0").h_start == value


def test_no_edit_gives_old_rows():
    write(
        "work/mine.py",
        "from helper import BASE\nEXTRA = int(open('model.txt').read())\n"
        "def h(s, g):\n    return BASE + EXTRA\n",
    )
    cell = *BOARD, "heuristic=work/mine.py:h", "limits.expansions=0", "heuristic.compile=false"
    for base, extra in ((1, 1), (2, 1), (2, 5)):
        write("work/helper.py", f"BASE = {base}")
        write("model.txt", str(extra))
        assert row(*cell).h_start == base + extra
    assert results(*cell, "reuse=true")[0].reused == 1
    write("work/helper.py", "BASE = 3")
    assert row(*cell, "reuse=true").h_start == 8


def test_an_exception_is_one_row_with_the_users_line_and_the_state():
    write(
        "mine.py",
        "print('loading')\ndef h(state, goal):\n"
        "    return 0 // (state != (1, 2, 3, 4, 5, 6, 0, 7, 8))\n",
    )
    write("b.txt", "123456078\n123456780\n")
    done = command("instances=tiles", "instances.path=b.txt", "heuristic=mine.py:h", "format=judge")
    assert (done.returncode, done.stdout) == (1, "error\n0\n")
    assert all(
        text in done.stderr
        for text in ("loading", "mine.py, line 3", "ZeroDivisionError", "123/456/078")
    )


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("-1", "heuristic.clip"),
        ("float('nan')", "nan"),
        ("None", "None"),
        ("'3'", "'3'"),
        ("exit()", "SystemExit"),
    ],
)
def test_a_bad_value_names_the_state(value, cause):
    write("mine.py", f"def h(state, goal):\n    return {value}\n")
    found = row(*BOARD, "heuristic=mine.py:h")
    assert found.status == "error" and cause in found.message and "780/654/123" in found.message


def test_a_function_that_never_returns_is_a_time_limit():
    write("mine.py", "def h(state, goal):\n    while state[0] < 9:\n        pass\n    return 0\n")
    assert [
        each["status"]
        for each in json_rows("heuristic=mine.py:h", "instances.count=2", "limits.seconds=0.2")
    ] == ["time_limit"] * 2


def test_what_each_domain_gives_a_function():
    def first_call(problem, **settings):
        calls = []
        harness.solve(
            problem,
            heuristic=lambda *args: calls.append(args) or 0,
            check="path",
            settings={
                "heuristic.compile": False,
                "heuristic.board": "tuple",
                **{f"instances.{key}": value for key, value in settings.items()},
            },
        )
        return calls[0]

    assert first_call("romania") == ("Arad", "Bucharest")
    assert first_call("mazes", start=[2, 0], goal=[0, 4]) == ((2, 0), (0, 4))
    assert first_call("pancake", start=[2, 3, 1]) == ((2, 3, 1), (1, 2, 3))
    assert first_call("hanoi", start="AB") == ((0, 1), (2, 2))


def test_batches_keep_a_star_optimal_with_fewer_calls():
    sizes = []

    def h(states, goal):
        sizes.append(len(states))
        return np.array([0.9 * manhattan(tuple(state), goal) for state in states.tolist()])

    found = harness.solve(
        "780/654/123", heuristic=h, settings={"heuristic.batch": True, "algo.batch_size": 50}
    )
    assert (found.cost, found.admissibility_violations) == (26, 0)
    assert found.h_calls < found.expanded / 20 and max(sizes) > 50
    assert len(sizes) < found.expanded / 5  # checking uses batches too
    with pytest.raises(InputError, match="one value for each"):
        harness.solve(
            "780/654/123", heuristic=lambda states, goal: states, settings={"heuristic.batch": True}
        )


class Mixed:
    """States that cannot be compared, in the style of the third edition's code."""

    initial, order = 0, (0, 1, "a", (2,))

    def actions(self, state):
        return [each for each in self.order if each != state]

    def result(self, state, action):
        return action

    def goal_test(self, state):
        return state == (2,)

    def path_cost(self, so_far, state, action, successor):
        return so_far + (self.order.index(successor) - self.order.index(state)) ** 2

    def h(self, node):
        return 3 - self.order.index(node.state)


@pytest.mark.parametrize("algo", ["astar", "ucs", "idastar", "graph_search", "backward_ucs", "mm"])
def test_a_problem_with_any_hashable_states(algo):
    found = harness.solve(Mixed(), algo=algo)
    assert (found.path, found.cost, found.optimal_cost, found.moves) == (
        [0, 1, "a", (2,)],
        3,
        3,
        "1, a, (2,)",
    )


def test_a_problem_is_audited_with_its_own_h_or_a_function_of_the_problem():
    assert harness.audit_heuristic("auto", Mixed()).consistent
    found = harness.audit_heuristic(
        lambda state, problem: 2 * (state != problem.order[-1]), Mixed()
    )
    assert (found.inadmissible_states, found.inadmissible_example.state) == (1, "a")


def test_problems_from_a_file_with_arguments():
    jugs = "instances=python", f"instances.problem={ROOT / 'examples/jugs.py'}:Jugs"
    assert row(*jugs).cost == 6
    assert row(*jugs, "instances.args={sizes:[2,4],amount:3}").status == "unsolvable"


def test_a_state_with_thousands_of_successors():
    class Wide:
        initial = 0
        actions = staticmethod(lambda state: range(1, 20_000) if state == 0 else ())
        result = staticmethod(lambda state, action: action)
        is_goal = staticmethod(lambda state: state == 19_999)

    assert harness.solve(Wide()).path == [0, 19_999]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"initial": [0]}, "hashable"),
        ({"result": lambda *_: [1]}, "unhashable"),
        ({"path_cost": lambda *_: -1}, "not negative"),
        ({"path_cost": lambda *_: float("nan")}, "finite"),
        (
            {
                "path_cost": lambda self, so_far, *step: (
                    so_far + Mixed.path_cost(self, so_far, *step)
                )
            },
            "path_cost",
        ),
        ({"actions": lambda *_: 1 / 0}, "ZeroDivisionError"),
    ],
)
def test_a_faulty_problem_gets_a_clear_error(change, cause):
    with pytest.raises(InputError, match=cause):
        harness.solve(type("Faulty", (Mixed,), change)())


def test_files_of_one_name_in_two_folders_are_two_heuristics():
    for folder, value in (("a", 1), ("b", 2)):
        write(f"{folder}/helper.py", f"VALUE = {value}")
        write(f"{folder}/h.py", "import helper\ndef h(state, goal): return helper.VALUE")
    rows("-m", "instances=five_cities", "heuristic=python", "heuristic.function=a/h.py:h,b/h.py:h")
    stored = harness.load_results()
    assert dict(zip(stored["heuristic"], stored["h_start"], strict=True)) == {
        "a/h.py:h": 1,
        "b/h.py:h": 2,
    }


def test_a_retrained_models_rows_are_kept_and_not_mixed_with_the_old():
    write("mine.py", "BIAS = int(open('model.txt').read())\ndef h(state, goal): return BIAS")
    for bias, count in ((1, 3), (2, 2)):
        write("model.txt", str(bias))
        rows(
            "instances=romania",
            "instances.start=null",
            f"instances.count={count}",
            "heuristic=mine.py:h",
        )
    assert harness.load_results()["h_start"].tolist() == [2, 2]
    assert sorted(harness.load_results(all_versions=True)["h_start"]) == [1, 1, 1, 2, 2]


def test_checking_gives_up_on_states_that_grow_without_end():
    class Growing:
        initial = ""
        actions = staticmethod(lambda state: [100_000])
        result = staticmethod(lambda state, length: state + "a" * length)
        is_goal = staticmethod(bool)

    found = harness.solve(Growing())
    assert (found.length, found.check) == (1, "path")
