"""The audit finds each planted bug on a small graph, names it, and accuses no right search."""

from functools import partial
from itertools import islice
from math import inf

import networkx as nx
import pytest

from harness.audit.algorithms.auditor import audit_algorithm
from harness.audit.algorithms.generation import graphs
from harness.audit.algorithms.trials import PROPERTIES
from tests.support import ROOT, write
from tests.useralgo.searches import RELAX, RIGHT, decreases_keys, planted

VALID, COMPLETE, CONSISTENT, ADMISSIBLE, EFFICIENT = PROPERTIES
F = "(g2 + h(child), next"
COST = "g2 = g + problem.action_cost(state, a, child)"
BUGS = [
    (VALID, "backward", "path + [a]", "[a] + path"),
    (VALID, "leaves the last step out", "return path", "return path[:-1]"),
    (VALID, "leaves the start out", "path + [a]", "path + [child]"),
    (VALID, "extra item", "start, [])", "start, [None])"),
    (VALID, "other values", "return path", "return path, g"),
    (VALID, "a number", "return path", "return g"),
    (VALID, "when there is none", "return None", "return path"),
    (COMPLETE, "no closed list", RELAX, "if True:"),
    (COMPLETE, "cycle of cost 0", "g2 < best", "g2 <= best"),
    (COMPLETE, "start is a goal", "return path", "return path or None"),
    (COMPLETE, "when there is no path", "while frontier", "while True"),
    (COMPLETE, "no tie-breaker", "next(tie)", "object()"),
    (COMPLETE, "one call to the next", "h):", "h, seen=set()):", "closed.add(state)",
     "if state in seen: continue\n        seen.add(state)"),
    (CONSISTENT, "tests the goal at generation", RELAX,
     f"if problem.is_goal(child): return path + [a]\n            {RELAX}"),
    (CONSISTENT, "never updates OPEN", RELAX, "if child not in best:"),
    (CONSISTENT, "expensive way", RELAX, "if child not in closed:", "if g > best[state]:",
     "if g != best[state] or state in closed:"),
    (CONSISTENT, "ignores costs", F, "(h(child), next"),
    (CONSISTENT, "ignores costs", COST, "g2 = g + 1"),
    (CONSISTENT, "adds h into g", COST, f"{COST} + h(child)", F, "(g2, next"),
    (CONSISTENT, "parent's h", "g2 + h(child)", "g2 + h(state)"),
    (CONSISTENT, "greatest f", F, "(-g2 - h(child), next"),
    (CONSISTENT, "the least g + h", "heapq.heappop(frontier)", "frontier.pop()"),
    (CONSISTENT, "weights h", "h(child)", "2 * h(child)"),
    (CONSISTENT, "least f", "h(child)", "1.01 * h(child)"),
    (CONSISTENT, "whole number", F, "(round(g2 + h(child), 2), next"),
    (CONSISTENT, "several goals", "problem.is_goal(state)", "state == problem.goals[0]",
     "return None", "return next((p for s, p in ends if problem.is_goal(s)), None)",
     "closed.add(state)", "ends.append((state, path))", "    while", "    ends = []\n    while"),
    (CONSISTENT, "whole number", COST, "g2 = g + int(problem.action_cost(state, a, child))"),
    (ADMISSIBLE, "never reopens", RELAX, f"if child in closed: continue\n            {RELAX}"),
    (EFFICIENT, "ignores h", F, "(g2, next"),
    (EFFICIENT, "stale entries", "if g > best[state]: continue", ""),
    (EFFICIENT, "does not record the start", "{start: 0}", "{}",
     "best[state]:", "best.get(state, g) and path:"),
]  # fmt: skip


def as_networkx(graph):
    made = nx.MultiDiGraph()
    made.add_nodes_from(graph.h)
    made.add_weighted_edges_from(graph.arcs)
    return made


def distances_to_goal(graph):
    return nx.multi_source_dijkstra_path_length(as_networkx(graph).reverse(), set(graph.goals))


def test_the_graphs_answers_agree_with_networkx_and_every_h_is_admissible():
    kinds = set()
    for graph in islice(graphs(1), 400):
        h, h_star = graph.h, distances_to_goal(graph)
        assert graph.h_star == {node: h_star.get(node, inf) for node in h}
        assert all(0 <= h[node] <= h_star.get(node, inf) for node in h)
        assert graph.is_consistent == all(h[a] <= cost + h[b] for a, b, cost in graph.arcs)
        if path := graph.cheapest_path():
            assert nx.path_weight(as_networkx(graph), path, "weight") == h_star["S"]
        kinds.add((graph.is_consistent, bool(path)))
    assert len(kinds) == 4


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug[1])
def test_a_planted_bug_is_found_and_named(bug):
    broken, cause, *changes = bug
    write("mine.py", planted(*changes))
    found = audit_algorithm("mine.py:astar", graphs=500 if "whole" in cause else 100)
    assert found.first_broken == broken and cause in (found.cause or ""), str(found)
    graph = found.example.graph
    assert len(graph.h) <= 6
    assert all(graph.h[node] <= distance for node, distance in distances_to_goal(graph).items())


def test_a_failure_on_a_random_graph_is_shrunk():
    found = audit_algorithm(partial(decreases_keys, restore=lambda frontier: None))
    assert found.first_broken == CONSISTENT and len(found.example.graph.h) <= 5, str(found)


@pytest.mark.parametrize("search", [*RIGHT, f"{ROOT / 'examples' / 'astar.py'}:astar"])
def test_a_right_astar_is_not_accused_and_is_not_called_correct(search):
    found = audit_algorithm(search, graphs=700)
    assert [getattr(found, name) for name in PROPERTIES] == [True] * 5, str(found)
    assert "no counterexample in 700 graphs" in str(found) and "correct" not in str(found)


def test_idastar_is_only_inefficient():
    found = audit_algorithm(f"{ROOT / 'examples' / 'idastar.py'}:idastar", graphs=500)
    assert found.first_broken == EFFICIENT, str(found)


def test_a_loop_that_swallows_exceptions_is_stopped():
    loop = "while True:\n            try: sum(range(9))\n            except: pass"
    write("mine.py", planted("closed.add(state)", loop))
    found = audit_algorithm("mine.py:astar")
    assert (found.status, found.complete, found.efficient) == ("time_limit", False, None)
