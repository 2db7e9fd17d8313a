"""The audit of a table of h, against NetworkX and brute force."""

import random
from itertools import pairwise

import networkx as nx
import pytest

import harness
from harness.errors import InputError
from tests.audit.commands import audit_row, audited
from tests.support import write

GRAPH = ("instances=graph", "instances.path=g.csv")
TABLE = (*GRAPH, "instances.directed=true", "heuristic=table", "heuristic.path=h.csv")


def write_table(arcs, h):
    write("g.csv", "source,target,cost\n" + "".join(f"{u},{v},{c!r}\n" for u, v, c in arcs))
    write("h.csv", "node,h\n" + "".join(f"{node},{value!r}\n" for node, value in h.items()))


def write_chain(first_cost, steps, step_h):
    nodes = [f"n{at}" for at in range(steps + 1)]
    arcs = [("n0", "G", first_cost), *((v, u, 1) for u, v in pairwise(nodes))]
    write_table(arcs, {"G": 0} | {node: first_cost + at * step_h for at, node in enumerate(nodes)})


def test_small_errors_on_large_costs_are_violations():
    write_chain(10**9, 10, 1.4)
    row = audit_row(*TABLE, "instances.goal=G")
    assert (row["admissible"], row["consistent"], row["inconsistent_arcs"]) == (False, False, 10)


def test_errors_that_add_up_from_rounding_leave_h_inconsistent():
    write_chain(1000.5, 40, 1 + 1e-11)
    row, text = audit_row(*TABLE), audited(*TABLE)[1]
    assert (row["admissible"], row["consistent"], row["inconsistent_arcs"]) == (False, False, 0)
    assert "NOT admissible" in text and "Consistent" not in text and "by up to 0." not in text


def test_landmarks_are_admissible_beside_an_arc_of_cost_0():
    write_table(
        [("A", "B", 0), ("A", "C", 0.2), ("B", "D", 0.3), ("B", "C", 0.7), ("C", "D", 0.1)], {}
    )
    row = audit_row(*GRAPH, "instances.goal=A", "heuristic=landmarks")
    assert (row["admissible"], row["consistent"]) == (True, True)


def test_a_table_is_audited_toward_its_own_goal():
    h = {"S": 3, "A": 1, "G": 0}
    write_table([("S", "A", 2), ("A", "G", 1)], h)
    row = audit_row(*TABLE)
    assert (row["goal"], row["admissible"]) == ("G", True)
    assert audit_row(*GRAPH, "against={kind:table,path:h.csv}")["goal"] == "G"
    found = harness.audit_heuristic(lambda node, _: h[node], nx.path_graph("SAG"))
    assert (found.goal, found.inadmissible_states) == ("G", 1)
    assert "0 at G" in audit_row(*TABLE, "instances.goal=A")["hint"]


@pytest.mark.parametrize("value", [0, 1])
def test_a_table_without_one_zero_needs_a_goal(value):
    write_table([("S", "G", 2)], {"S": value, "G": value})
    with pytest.raises(InputError, match=r"give instances\.goal"):
        audited(*TABLE)


@pytest.mark.parametrize("seed", range(12))
def test_every_violation_and_range(seed):
    lots, nodes = random.Random(seed), "GABCDEF"
    arcs = [(u, lots.choice(nodes), lots.randint(0, 4)) for u in nodes for _ in range(2)]
    h = {node: lots.randint(0, 5) for node in nodes} | {"G": seed % 2}
    write_table(arcs, h)
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(arcs)
    exact = nx.shortest_path_length(graph, target="G", weight="weight")
    row, text = audit_row(*TABLE, "instances.goal=G"), audited(*TABLE, "instances.goal=G")[1]

    broken = sorted((u, v, cost) for u, v, cost in arcs if h[u] > cost + h[v])
    listed = [(arc["source"], arc["target"], arc["cost"]) for arc in row["violated_arcs"]]
    assert sorted(listed) == broken and all(f"{u} -> {v}: h({u})" in text for u, v, _ in broken)
    assert len(row["nodes"]) == len(nodes)
    for found in row["nodes"]:
        node = found["node"]
        assert found["h_star"] == exact.get(node, "inf")
        assert (f"h({node}) = {h[node]} > h*" in text) == (h[node] > exact.get(node, 99))
        for value in range(12):
            tried = h | {node: value}
            holds = all(tried[u] <= cost + tried[v] for u, v, cost in arcs if node in (u, v))
            is_within = found["consistent_from"] <= value <= float(found["consistent_to"])
            assert is_within == (holds and (node != "G" or value == 0))
