"""Runs Fast Downward's translator as a separate process, and keeps what it writes."""

import re
import subprocess
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from harness import cache
from harness.domains.pddl.sas import atom_of, read_sas
from harness.domains.pddl.task import FiniteTask
from harness.engine.limits import Budget, Guard, Limits
from harness.errors import InputError
from harness.formats.files import file_error, read_bytes
from harness.system import resident_bytes_of_python

PACKAGE = "fast-downward.translate"
_MODULE = "fast_downward.translate"
_DOMAIN, _PROBLEM, _SAS, _PRINTED, _ERRORS = "domain.pddl", "task.pddl", "output.sas", "out", "err"
_OUT_OF_MEMORY, _PARSE_ERROR = 20, 31  # its exit statuses
_SECONDS_BETWEEN_LOOKS = 0.02
_LONGEST_CAUSE = 300  # characters


class Translator:
    """For one task. Its methods raise OutOfTime or MemoryError if it goes over the budget."""

    def __init__(self, domain: Path, problem: Path, budget: Budget) -> None:
        self._domain, self._problem, self._budget = domain, problem, budget
        # Some editors begin a file with a byte order mark, which the translator refuses.
        self._texts = [read_bytes(path).removeprefix(b"\xef\xbb\xbf") for path in (domain, problem)]
        self.version = cache.digest(*self._texts, _installed_version())

    def sas_text(self) -> str:
        return self._output(_SAS, _MODULE)

    def task(self) -> FiniteTask:
        return read_sas(self.sas_text(), self._problem)

    def static_atoms(self) -> frozenset[str]:
        """The atoms of the initial state that no action can change."""
        facts = re.findall(
            r"^(Atom [^@=(]+\(.*\))\.$", self._output(_PRINTED, f"{_MODULE}.pddl_to_prolog"), re.M
        )
        whole = self._output(_SAS, _MODULE, "--keep-unimportant-variables")
        variables = read_sas(whole, self._problem).variables
        initial = {atom_of(fact) for fact in facts if ":-" not in fact}
        return frozenset(initial.difference(*(variable.atoms for variable in variables)))

    def _output(self, file: str, module: str, *options: str) -> str:
        name = f"translation-{cache.digest(self.version, module, options)}"
        if kept := cache.load("tables", name):
            return zlib.decompress(kept).decode()
        with TemporaryDirectory() as temporary:
            folder = Path(temporary)
            for file_name, text in zip((_DOMAIN, _PROBLEM), self._texts, strict=True):
                (folder / file_name).write_bytes(text)
            if status := self._run(folder, "-m", module, _DOMAIN, _PROBLEM, *options):
                raise self._failure(status, lambda name: (folder / name).read_text("latin-1"))
            output = (folder / file).read_text("latin-1").encode()
        cache.save("tables", name, zlib.compress(output, 1))
        return output.decode()

    def _run(self, folder: Path, *arguments: str) -> int:
        guard = Guard(Limits(self._budget.seconds, memory=self._budget.most_bytes))
        with (
            (folder / _PRINTED).open("wb") as printed,
            (folder / _ERRORS).open("wb") as errors,
            psutil.Popen(
                [sys.executable, *arguments],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=errors,
            ) as process,
        ):
            try:
                while True:
                    with suppress(psutil.TimeoutExpired):
                        return process.wait(_SECONDS_BETWEEN_LOOKS) or 0
                    with suppress(psutil.NoSuchProcess):
                        guard.check(used=resident_bytes_of_python(process))
            finally:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def _failure(self, status: int, read: Callable[[str], str]) -> Exception:
        if status == _OUT_OF_MEMORY:
            return MemoryError()
        if status == _PARSE_ERROR:
            report = read(_PRINTED).partition("Parsing...")[2].strip()
            in_domain = re.match("Parsing domain|Error: Could not parse domain", report)
            path = self._domain if in_domain else self._problem
            return file_error(path, _parse_cause(report)[:_LONGEST_CAUSE])
        lines = [line for line in read(_ERRORS).splitlines() if not line.startswith("Warning")]
        is_crash = any(line.startswith("Traceback") for line in lines)
        cause = " ".join(lines[-1:] if is_crash else lines) or f"exit status {status}"
        return file_error(
            self._problem,
            f"cannot be translated with {self._domain.name}: {cause[:_LONGEST_CAUSE]}",
        )


def _parse_cause(report: str) -> str:
    r"""The translator's report on one line: the cause first, and then where it lies.

    >>> _parse_cause("Parsing domain\n\t->Parsing action 'go'\nUndefined predicate\nGot: att")
    "Undefined predicate; Got: att (in action 'go')"
    """
    places, causes = [], []
    for line in report.splitlines():
        if place := re.fullmatch(r"(?:\t->)(?:Parsing )?(.*)", line):
            places.append(place[1])
        elif not line.startswith(("Parsing ", "Error: Could not parse")):
            causes.append(line.removeprefix("Reason: ").strip().rstrip("."))
    return "; ".join(filter(None, causes)) + (f" (in {', '.join(places)})" if places else "")


def _installed_version() -> str:
    try:
        return version(PACKAGE)
    except PackageNotFoundError:
        raise InputError(
            f"PDDL needs Fast Downward's translator, the extra `pddl`: pip install {PACKAGE}"
        ) from None
