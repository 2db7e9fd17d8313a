"""A user's own heuristic function, as a heuristic for the engine."""

import logging
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numba.extending import is_jitted

from harness.compiler import record
from harness.declarations.domain import Domain
from harness.engine.estimators import Estimator, FromPython
from harness.engine.limits import Budget, OutOfTime
from harness.engine.protocols import Goal
from harness.errors import InputError, NotApplicableError, UserCodeError
from harness.translation import Translation, UntranslatableError, translate
from harness.usercode import translated
from harness.usercode.backward import toward_start
from harness.usercode.calling import METER, Caller
from harness.usercode.forms.boards import FORMS, converter, forms_on, on_tuples
from harness.usercode.forms.signatures import Function, Order, as_function, order_of
from harness.usercode.forms.trials import Subject, adapter_for, form_for
from harness.usercode.frames import calls_users_code
from harness.usercode.jit.compiling import (
    NotCompiledError,
    compile_with_numba,
    jitted_toward,
    python_form,
)
from harness.usercode.loading import PASSED_ON, Reference, blame
from harness.usercode.watchdog import holding_to, loading_limits

log = logging.getLogger(__name__)
T = TypeVar("T")


class _Way(NamedTuple):
    """How the function is called on one domain."""

    form: str
    plain: Function  # of a state and a goal as the domain unpacks them
    advice: str = ""  # for its errors, if it ran on no form of board


@dataclass(eq=False)
class UserFunction:
    """A `FILE.py:NAME`, or a function given to the Python API. The cells of a command share it."""

    source: Reference | Function
    args: Mapping[str, Any] = field(default_factory=dict)
    batch: bool = False
    clip: bool = False
    compile: bool | str = "auto"
    board: str = "auto"
    has_namesake: bool = False  # in another folder, so that its label needs the whole path

    def __post_init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        self._lock = threading.RLock()
        self._limit_reached: type[BaseException] | None = None  # while it was loaded

    def __str__(self) -> str:
        if isinstance(self.source, Reference) and self.has_namesake:
            return f"{self.source.path}:{self.source.name}"
        return str(self.source) if isinstance(self.source, Reference) else self._name

    def load(self, budget: Budget) -> None:
        """Raise if it cannot be loaded. A limit is raised later, so that it becomes a row."""
        try:
            with holding_to(loading_limits(budget.seconds, budget.memory)):
                _ = self.order
        except (OutOfTime, MemoryError) as error:
            self._limit_reached = type(error)

    @cached_property
    @calls_users_code
    def function(self) -> Function:
        if self._limit_reached:
            raise self._limit_reached
        function = self.source
        if isinstance(function, Reference):
            *_, owner, value = function.find_in(function.module(self.args.values()))
            try:
                function = function.at_home(as_function)(owner, value)
            except PASSED_ON:
                raise
            except BaseException as error:
                raise blame(error, f"while making an object for {self}") from error
        if not callable(function):
            raise UserCodeError(f"{self} is {type(function).__name__}, not a function")
        return function if self.compile else getattr(function, "py_func", function)

    @cached_property
    def order(self) -> Order:
        return order_of(getattr(self.function, "py_func", self.function), self.args, self._name)

    def plain(self, domain: Domain, goal: Goal) -> Function:
        """The function as `function(state, goal)`, on states as the domain unpacks them."""
        return self._way(domain, goal).plain

    def translation(self, domain: Domain, goal: Goal) -> Translation:
        """Raises UntranslatableError if there is none that means what the estimator means."""
        return self._translation(self.plain(domain, goal), domain, goal)

    def estimator(self, domain: Domain, goal: Goal, searches: int) -> Estimator:
        way = self._way(domain, goal)
        estimator, how = self._estimator(way.plain, way, domain, goal, searches)
        boards = "arrays of states" if self.batch else FORMS[way.form]
        on = f" on {boards}" if self.batch or domain.layout or way.form != "tuple" else ""
        line = f"{self} is called with ({self.order}){on}, {how}"
        self._once(line, lambda: log.info("%s", line))
        return estimator

    def backward_estimator(
        self, domain: Domain, start: Goal, goal: Goal, searches: int
    ) -> Estimator | None:
        if not domain.shape.is_undirected:
            return None
        way = self._way(domain, goal)
        caller = self._caller(way, domain)
        plain = _one_by_one(way.plain, domain) if self.batch else way.plain
        turned = toward_start(
            plain, domain, start, goal, lambda f, end: caller.on_states(self._at_home(f), end)
        )
        searches = searches if domain.name == "grids" else 1  # A puzzle's is made for each start.
        if turned is plain:
            return self._estimator(way.plain, way, domain, start, searches)[0]
        if turned is None:
            return None
        if self.batch or self._wants_numba:
            return self._from_python(turned, caller, start)
        return self._estimator(turned, way, domain, start, searches)[0]

    @property
    def _name(self) -> str:
        if isinstance(self.source, Reference):
            return self.source.name
        return getattr(self.source, "__name__", type(self.source).__name__)

    @property
    def _wants_numba(self) -> bool:
        return self.compile is True or is_jitted(self.function)

    def _at_home(self, function: Function) -> Function:
        return self.source.at_home(function) if isinstance(self.source, Reference) else function

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` returned, or raised, when it was first asked for under this key."""
        with self._lock:
            if key not in self._known:
                try:
                    self._known[key] = make()
                except (InputError, NotCompiledError) as error:
                    self._known[key] = error
            known: T = self._known[key]
        if isinstance(known, Exception):
            raise known.with_traceback(None)
        return known

    def _way(self, domain: Domain, goal: Goal) -> _Way:
        def find() -> _Way:
            function = python_form(self.function) if domain.layout else self.function
            subject = Subject(self._name, self._at_home(function), self.order, self.args)
            found: str | None = "tuple" if self.board == "auto" else self.board
            if found not in forms_on(domain):
                raise NotApplicableError(
                    f"heuristic.board={found} does not suit these {domain.name}"
                )
            if self.board == "auto" and not self.batch:
                found = form_for(subject, domain, goal)
            form = found or "tuple"
            convert = converter(form, domain, function)
            plain = on_tuples(function, self.order, self.args, form, convert)
            return _Way(form, plain, "" if found else adapter_for(subject))

        return self._once(("way", domain), find)

    def _caller(self, way: _Way, domain: Domain) -> Caller:
        return Caller(str(self), domain, self.clip, record(METER), way.advice)

    def _from_python(self, plain: Function, caller: Caller, goal: Goal) -> Estimator:
        part = FromPython(caller.on_states(self._at_home(plain), goal))
        return Estimator(part, caller.domain.shape.words, calls_python=True, meters=(caller.meter,))

    def _estimator(
        self, plain: Function, way: _Way, domain: Domain, goal: Goal, searches: int
    ) -> tuple[Estimator, str]:
        """The fastest estimator that has the meaning asked for, and how it runs."""
        caller, words = self._caller(way, domain), domain.shape.words
        if self.batch:
            batch = caller.on_arrays(self._at_home(plain), goal)
            one = FromPython(lambda *state: float(batch(np.array([state]))[0]))
            meters = (caller.meter,)
            return Estimator(
                one, words, estimate_batch=batch, calls_python=True, meters=meters
            ), "as Python"
        original = caller.on_states(self._at_home(plain), goal)
        try:
            if self._wants_numba:
                part = jitted_toward(self._numba_code(way, domain, goal), goal[0])
                return translated.or_python(part, words, original), "compiled by Numba"
            if not self.compile:
                reason = "heuristic.compile is false"
            elif translated.is_small(domain, searches):
                reason = "the job is too small to be worth compiling"
            else:
                found = self._translation(plain, domain, goal)
                code = self._once(found, lambda: translated.compiled(found, domain))
                return translated.estimator_of(code, domain, goal, original), "translated exactly"
        except (UntranslatableError, NotCompiledError) as error:
            reason = str(error)
        if is_jitted(self.function):  # The user's own compiled function is called from Python.
            convert = converter(way.form, domain, self.function)
            plain = on_tuples(self.function, self.order, self.args, way.form, convert)
        return self._from_python(plain, caller, goal), f"as Python: {reason}"

    def _numba_code(self, way: _Way, domain: Domain, goal: Goal) -> Any:
        if len(goal) > 1:
            raise NotCompiledError("there are several goals")
        settings = self.order, self.args, converter(way.form, domain, self.function)
        key = "numba", domain.layout, domain.shape.words, getattr(domain, "width", 0), way.form
        return self._once(key, lambda: compile_with_numba(self.function, *settings, domain))

    def _translation(self, plain: Function, domain: Domain, goal: Goal) -> Translation:
        shape = translated.state_shape(domain)
        if self.batch or self._wants_numba:
            cause = "takes arrays of states" if self.batch else "has Numba's meaning"
            raise UntranslatableError(f"{self} {cause}")
        if shape is None or len(goal) != 1:
            raise UntranslatableError("only puzzles and grids with one goal are translated")
        key = plain, shape, None if shape.puzzle == "grid" else goal
        return self._once(key, lambda: translate(plain, shape, domain.unpack(goal[0])))


def _one_by_one(batch: Function, domain: Domain) -> Function:
    def one(state: Any, goal: Any) -> Any:
        return batch(domain.unpack_all(np.array([domain.pack(state)], np.int64)), goal)[0]

    return one
