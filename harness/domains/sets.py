"""Every kind of instance set, by the name that `instances` gives it."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from harness.domains.base import Instance, InstanceSet, Options, Puzzle
from harness.domains.graph import sets as graphs
from harness.domains.grid import sets as grids
from harness.domains.hanoi import MOST_DISCS, PEGS, hanoi_domain
from harness.domains.pancake import MOST_PANCAKES, pancake_domain
from harness.domains.planning import tasks
from harness.domains.planning.domain import PlanningDomain
from harness.domains.problems import START, ProblemDomain
from harness.domains.textbook import Endless, ThreeDiscs
from harness.domains.tiles import sets as tiles
from harness.domains.typed import ids, integers, path_of, random_for, required, version_of
from harness.domains.usercode import PASSED_ON, Reference, blame
from harness.errors import InputError

MOST_PROBLEMS = 100_000
_ENDLESS_EXPANSIONS = 100_000


def load_instances(options: Options) -> InstanceSet:
    """The set that the options describe, cut down to `only`."""
    loaded = SETS[options["kind"]](options)
    if not options["only"]:
        return loaded
    wanted = set(options["only"])
    instances = [instance for instance in loaded.instances if instance.id in wanted]
    if missing := wanted - {instance.id for instance in instances}:
        raise InputError(f"instances.only: {options['kind']} has no instance {min(missing)}")
    return loaded._replace(instances=instances)


def pancake(options: Options) -> InstanceSet:
    start = None if options["start"] is None else integers(options["start"], "instances.start")
    size = len(start) if start else options["size"]
    if size > MOST_PANCAKES:
        raise InputError(f"a stack has at most {MOST_PANCAKES} pancakes, not {size}")
    in_order = range(1, size + 1)
    if start and sorted(start) != list(in_order):
        raise InputError(f"instances.start should have each of the pancakes 1 to {size} once")
    if start:
        return _toward(pancake_domain(size), in_order, {1: start})
    stacks = {at: random_for(options, at).permutation(in_order).tolist() for at in ids(options)}
    return _toward(pancake_domain(size), in_order, stacks)


def hanoi(options: Options) -> InstanceSet:
    """The first instance is the whole tower on the first peg. The rest are seeded."""
    pegs, typed = options["pegs"], str(options["start"] or "").upper()
    size = len(typed) or options["size"]
    if size > MOST_DISCS:
        raise InputError(f"hanoi has at most {MOST_DISCS} discs, not {size}")
    if not {*typed} <= {*PEGS[:pegs]}:
        raise InputError(f"instances.start is each disc's peg, from {PEGS[:pegs]}, smallest first")
    starts = (
        {1: [PEGS.index(peg) for peg in typed]}
        if typed
        else {
            at: random_for(options, at).integers(pegs if at > 1 else 1, size=size).tolist()
            for at in ids(options)
        }
    )
    return _toward(hanoi_domain(size, pegs), [pegs - 1] * size, starts)


def python(options: Options) -> InstanceSet:
    source, version = required(options, "problem", "FILE.py:NAME"), ""
    if isinstance(source, str):
        reference = Reference.parse(source)
        version, source = reference.version(), reference.load()
    try:
        made = source
        if isinstance(source, type) or (callable(source) and not hasattr(source, "actions")):
            args = options["args"] or {}
            made = source(**args) if isinstance(args, Mapping) else source(*args)
        if isinstance(made, Mapping):
            made = made.values()
        is_one = hasattr(made, "actions") or not isinstance(made, Iterable)
        problems = [made] if is_one else list(islice(made, MOST_PROBLEMS + 1))
    except PASSED_ON:
        raise
    except BaseException as error:
        raise blame(error, f"while making the problem {options['problem']}") from error
    if not 0 < len(problems) <= MOST_PROBLEMS:
        raise InputError(f"{options['problem']} must give from 1 to {MOST_PROBLEMS:,} problems")
    return _problems(*map(ProblemDomain, problems))._replace(version=version)


def planning(options: Options) -> InstanceSet:
    path = path_of(required(options, "path", "a YAML file of operators and differences"))
    return _problems(PlanningDomain(tasks.read_task(path)))._replace(version=version_of(path))


def endless(_options: Options) -> InstanceSet:
    domain = ProblemDomain(Endless(), is_endless=True)
    return _problems(domain)._replace(default_expansions=_ENDLESS_EXPANSIONS)


def _toward(domain: Puzzle, goal: Any, starts: Mapping[int, Any]) -> InstanceSet:
    goals = (domain.pack(goal),)
    return InstanceSet(
        [Instance(at, domain, domain.pack(start), goals) for at, start in starts.items()]
    )


def _problems(*domains: ProblemDomain) -> InstanceSet:
    return InstanceSet([Instance(at, domain, START, ()) for at, domain in enumerate(domains, 1)])


SETS: Mapping[str, Callable[[Options], InstanceSet]] = {
    "puzzle8": tiles.puzzle8,
    "puzzle8_all": tiles.puzzle8_all,
    "random_tiles": tiles.random_tiles,
    "korf100": tiles.korf100,
    "korf_felner24": tiles.korf_felner24,
    "tiles": tiles.tiles,
    "grid": grids.grid,
    "mazes": grids.mazes,
    "graph": graphs.graph,
    "five_cities": graphs.five_cities,
    "romania": graphs.romania,
    "martelli": graphs.martelli,
    "pancake": pancake,
    "hanoi": hanoi,
    "python": python,
    "planning": planning,
    "monkey_bananas": lambda _: _problems(PlanningDomain(tasks.monkey_bananas())),
    "three_discs": lambda _: _problems(ProblemDomain(ThreeDiscs())),
    "endless": endless,
}
