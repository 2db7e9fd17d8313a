"""PDDL files from the command line to the plan, on the example tasks and on published ones."""

import csv
import gzip
import re
import shutil
from dataclasses import replace
from importlib.metadata import PackageNotFoundError
from itertools import combinations
from pathlib import Path

import pytest

import harness
from harness.domains.pddl import translator
from harness.domains.pddl.files import domain_file, task_files
from harness.domains.pddl.sets import PddlTasks
from harness.engine.best_first.compact import CompactWorkspace
from harness.engine.limits import Budget
from harness.errors import InputError, NotApplicableError
from tests.domains.pddl import brute_force as plain
from tests.support import ROOT, SAMPLES, dijkstra, needs_samples, row, rows, write

EXAMPLES = ROOT / "examples" / "pddl"


def task(path):
    return "instances=pddl", f"instances.path={EXAMPLES / path}"


def towers(*columns):
    return frozenset(columns), None


def block_moves(state):
    """A state is its towers, each from the table up, and the block in the hand."""
    standing, held = state
    if held:
        yield f"(drop {held})", (standing | {held}, None)
    for tower in standing:
        if held:
            yield f"(stack {held} {tower[-1]})", (standing - {tower} | {tower + held}, None)
        elif len(tower) == 1:
            yield f"(lift {tower})", (standing - {tower}, tower)
        else:
            rest = standing - {tower} | {tower[:-1]}
            yield f"(unstack {tower[-1]} {tower[-2]})", (rest, tower[-1])


SIX_BLOCKS = dijkstra(towers("cae", "dfb"), lambda state: [(to, 1) for _, to in block_moves(state)])


@pytest.mark.parametrize("heuristic", ["zero", "hmax", "lmcut"])
def test_a_plan_is_valid_and_optimal(heuristic):
    found, state = row(*task("blocks/six.pddl"), f"heuristic={heuristic}"), towers("cae", "dfb")
    for action in re.findall(r"\(.*?\)", found.moves):
        state = dict(block_moves(state))[action]
    assert state == towers("fedcba") and found.cost == SIX_BLOCKS[state]
    assert (found.name, found.is_optimal, found.admissibility_violations) == ("six.pddl", True, 0)


def test_a_search_that_proves_the_optimum_counts_the_states_below_it():
    found = row(*task("blocks/six.pddl"), "heuristic=zero", "check=path")
    assert found.expanded_below_optimal == sum(g < found.cost for g in SIX_BLOCKS.values())


def test_audits_find_the_known_faults_and_the_known_dominance():
    def audit(heuristic, **options):
        settings = {"instances.path": str(EXAMPLES / "blocks/six.pddl")}
        return harness.audit_heuristic(heuristic, "pddl", settings=settings, **options)

    lmcut, hff, hmax = audit("lmcut", against="hmax"), audit("hff"), audit("hmax")
    assert lmcut.states == len(SIX_BLOCKS)
    assert (lmcut.admissible, lmcut.consistent, lmcut.dominates) == (True, False, True)
    assert (hmax.admissible, hmax.consistent, hff.admissible) == (True, True, False)
    example = hff.inadmissible_example
    assert example.h > example.distance == example.path.count("(")


def test_costs_and_zero_costs():
    lengths = {"mill ford": 3, "ford quay": 4, "quay hill": 2, "hill mill": 6, "ford moor": 5}
    roads = {tuple(towns.split()): km for towns, km in (lengths | {"moor hill": 1}).items()}
    roads |= {towns[::-1]: km for towns, km in roads.items()}

    def moves(state):
        van, *parcels = state
        yield from (((to, *parcels), km) for (start, to), km in roads.items() if start == van)
        for at, place in enumerate(parcels):
            if place in (van, "van"):
                yield (van, *parcels[:at], van if place == "van" else "van", *parcels[at + 1 :]), 0

    costs = dijkstra(("mill", "mill", "quay", "moor"), moves)
    best = min(cost for state, cost in costs.items() if state[1:] == ("hill", "ford", "quay"))
    assert row(*task("courier")).cost == best


def test_the_compact_blind_search_is_the_usual_one(monkeypatch):
    large = plain.random_task(5, actions=60, sizes=[5] * 8)
    write("large.sas", plain.as_sas(large._replace(goal=dict.fromkeys(range(8), 0))))

    def search():
        given = "heuristic=zero", "check=path", "reuse=false"
        found = (
            row(*task("courier"), *given),
            row("instances=pddl", "instances.path=large.sas", *given),
        )
        assert found[1].expanded > 20_000  # The tables have had to grow.
        return [replace(each, seconds=0, cpu_seconds=0, finished=0) for each in found]

    compact = search()
    monkeypatch.setattr(CompactWorkspace, "serves", lambda *_: False)
    assert search() == compact


def test_conditional_effects():
    def darkens(pressed):
        return all(
            sum(abs(lamp - each) <= 1 for each in pressed) % 2 == (lamp in (0, 3))
            for lamp in range(6)
        )

    fewest = min(size for size in range(7) if any(map(darkens, combinations(range(6), size))))
    assert row(*task("lamps")).cost == fewest
    with pytest.raises(NotApplicableError, match=r"conditional effects of row\.pddl: try hmax"):
        row(*task("lamps"), "heuristic=lmcut")


def test_axioms():
    plan = re.findall(r"\((.*?)\)", row(*task("pipes")).moves)
    assert sorted(plan) == [
        "open tank pond",
        "open well tank",
        "open yard beds",
        "shut pond cellar",
    ]
    for heuristic in ("hmax", "hadd", "hff", "lmcut"):
        with pytest.raises(NotApplicableError, match="axioms"):
            row(*task("pipes"), f"heuristic={heuristic}")


def test_a_plan_is_written_as_the_competition_asks():
    (instance,) = PddlTasks(path=str(EXAMPLES / "blocks/three.pddl")).load().instances
    written = instance.domain.write_solution("(lift b) (stack b c)", 2.0)
    assert written == "(lift b)\n(stack b c)\n; cost = 2 (unit cost)"


def test_a_users_heuristic_sees_atoms_and_can_ask_for_the_static_ones():
    write(
        "mine.py",
        "def h(state, goal):\n"
        "    assert isinstance(state, frozenset) and len(state) == 4 and len(goal) == 3\n"
        "    assert '(at wool quay)' in goal and '(road mill ford)' in goal.static\n"
        "    assert len(goal.static) == 12\n"
        "    return len(goal - state)\n",
    )
    found = row(*task("courier"), "heuristic=mine.py:h")
    assert (found.status, found.h_start) == ("solved", 3)


def test_a_negative_goal_is_an_atom_of_the_states_that_meet_it():
    (instance,) = PddlTasks(path=str(EXAMPLES / "lamps")).load().instances
    missing = instance.domain.goal_argument(()) - instance.domain.unpack(instance.start)
    assert missing == {"(not (lit a))", "(not (lit d))"}


def test_folders_globs_and_domain_files():
    problem, domain = (
        "; (define (domain no))\n(define (problem p) (:domain B))",
        "(define(domain b))",
    )
    for name in ("a/p10.pddl", "a/p2.pddl", "b/p01-hard.pddl", "c/x.PDDL"):
        write(name, problem)
    for name in ("a/domain.pddl", "b/p01-domain.pddl", "b/p02-domain.pddl", "c/world.pddl"):
        write(name, domain)
    write("c/other.pddl", "(define (domain other))")
    assert list(task_files(Path("a"))) == ["p2.pddl", "p10.pddl"]
    found = task_files(Path("*/*"))
    assert list(found) == ["a/p2.pddl", "a/p10.pddl", "b/p01-hard.pddl", "c/x.PDDL"]
    domains = [domain_file(path).name for path in found.values()]
    assert domains == ["domain.pddl", "domain.pddl", "p01-domain.pddl", "world.pddl"]


def test_an_edit_is_translated_again_and_nothing_else_is(monkeypatch):
    shutil.copytree(EXAMPLES / "blocks", "mine")
    chosen = "instances=pddl", "instances.path=mine", "instances.only=2"
    assert row(*chosen).cost == 6
    write("mine/three.pddl", Path("mine/three.pddl").read_text().replace("(on a b) ", ""))
    assert row(*chosen).cost == 2
    monkeypatch.setattr(translator.Translator, "_run", None)
    assert row(*chosen).cost == 2


def test_a_sas_file_needs_no_translator(monkeypatch):
    problem = EXAMPLES / "blocks/three.pddl"
    text = translator.Translator(domain_file(problem), problem, Budget()).sas_text()
    Path("three.sas.gz").write_bytes(gzip.compress(text.encode()))

    def absent(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(translator, "version", absent)
    assert row("instances=pddl", "instances.path=three.sas.gz").cost == 6
    with pytest.raises(InputError, match=r"pip install fast-downward\.translate"):
        row(*task("blocks"))


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("three.pddl", "(on b c))))", "(on b c)))", r"three\.pddl: Missing '\)'"),
        ("three.pddl", "(on c a)", "(on c z)", r"three\.pddl: Undefined object.*z"),
        ("three.pddl", "(:domain blocks)", "(:domain cubes)", r"three\.pddl: .*cubes"),
        ("domain.pddl", "(holding ?block)\n", "(held ?block)\n", r"domain\.pddl: .*held.*drop"),
        ("domain.pddl", ":strips", ":durative-actions", r"domain\.pddl: .*durative-actions"),
    ],
)
def test_a_malformed_task_gets_its_cause_in_one_line(file, old, new, cause):
    shutil.copytree(EXAMPLES / "blocks", "mine")
    write(f"mine/{file}", Path("mine", file).read_text().replace(old, new))
    with pytest.raises(InputError, match=cause) as raised:
        row("instances=pddl", "instances.path=mine/three.pddl")
    assert "\n" not in str(raised.value)


def test_a_task_that_the_translator_refutes_is_explained_and_is_not_audited():
    shutil.copy(EXAMPLES / "blocks/domain.pddl", ".")
    write("p.pddl", "(define (problem p) (:domain blocks) (:objects a) (:init) (:goal (clear a)))")
    found = row("instances=pddl", "instances.path=p.pddl")
    assert found.status == "unsolvable" and "cannot be reached" in found.message
    with pytest.raises(NotApplicableError, match="cannot be reached"):
        harness.audit_heuristic("lmcut", "pddl", settings={"instances.path": "p.pddl"})


@pytest.mark.parametrize(
    ("goal", "status"), [("(on-table b)", "solved"), ("(on d d)", "unsolvable")]
)
def test_tasks_that_need_no_search(goal, status):
    shutil.copy(EXAMPLES / "blocks/domain.pddl", ".")
    write(
        "p.pddl",
        f"(define (problem p) (:domain blocks) (:objects b d) (:init (on-table b)) (:goal {goal}))",
    )
    assert row("instances=pddl", "instances.path=p.pddl").status == status


def test_translation_is_held_to_the_limits():
    shutil.copytree(EXAMPLES / "blocks", "mine")
    blocks = [f"b{number}" for number in range(1500)]
    facts = " ".join(f"(on-table {block}) (clear {block})" for block in blocks)
    write(
        "mine/vast.pddl",
        f"(define (problem vast) (:domain blocks) (:objects {' '.join(blocks)})"
        f"(:init (hand-empty) {facts}) (:goal (on b1 b2)))",
    )
    slow = PddlTasks(path="mine/vast.pddl")
    slow.budget = Budget(seconds=0.2)
    with pytest.raises(InputError, match=r"vast\.pddl was not translated.*limits\.seconds"):
        slow.load()
    found = rows("instances=pddl", "instances.path=mine", "limits.memory_mb=64")
    assert [each.status for each in found] == ["solved", "solved", "memory_limit"]


@needs_samples
@pytest.mark.parametrize("domain", ["depot", "rovers", "parcprinter", "pegsol", "psr", "mystery"])
def test_fast_downwards_answers(domain):
    table = (SAMPLES.parent / "figures" / "pddl_answers.csv").read_text().splitlines()
    (answer,) = (line for line in csv.DictReader(table) if line["task"].startswith(domain))
    given = "instances=pddl", f"instances.path={SAMPLES / 'pddl' / answer['task']}", "check=path"
    blind, hmax, hadd = (row(*given, f"heuristic={name}") for name in ("zero", "hmax", "hadd"))
    found = blind.cost, blind.expanded_below_optimal, hmax.expanded_below_optimal
    columns = "optimal_cost", "below_optimal_zero", "below_optimal_hmax", "hmax_start", "hadd_start"
    assert [*found, hmax.h_start, hadd.h_start] == [int(answer[name]) for name in columns]
