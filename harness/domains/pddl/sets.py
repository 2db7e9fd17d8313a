"""Sets of PDDL tasks."""

from collections.abc import Callable
from pathlib import Path

from harness.cache import digest
from harness.declarations.base import Text
from harness.declarations.instances import Instance, InstanceSet, Loaded
from harness.domains.pddl.domain import Atoms, PddlDomain, strongest_heuristic
from harness.domains.pddl.files import domain_file, is_sas, task_files
from harness.domains.pddl.sas import read_sas
from harness.domains.pddl.task import FiniteTask
from harness.domains.pddl.translator import Translator
from harness.domains.typed import path_of
from harness.engine.limits import OutOfTime
from harness.engine.protocols import Goal, Space
from harness.errors import InputError
from harness.formats.files import file_error, read_text
from harness.progress import progress


class Untranslated(PddlDomain):
    """A task whose translation met a limit. So does each search of it, and the others go on."""

    def __init__(self, title: str, limit: type[BaseException]) -> None:
        super().__init__(FiniteTask((), (), (), ()), title)
        self.limit, self.parameters = limit, (title, limit.__name__)
        key = "seconds" if limit is OutOfTime else "memory_mb"
        self.note = f"{title} was not translated within the limits: raise limits.{key}"

    def space(self, goal: Goal) -> Space:
        raise self.limit


class PddlTasks(InstanceSet):
    """Planning tasks in PDDL, or translated to Fast Downward's SAS format."""

    kind = "pddl"

    path: Text = None
    domain: Text = None

    def load(self) -> Loaded:
        numbered = self._numbered_files()
        domains = {}
        with progress("translating", len(numbered), " tasks", is_wanted=len(numbered) > 1) as bar:
            for number, (name, path) in numbered.items():
                domains[number] = self._domain_of(name, path)
                bar.update()
        notes = tuple(each.note for each in domains.values() if isinstance(each, Untranslated))
        if notes and len(notes) == len(domains):
            raise InputError(notes[0])
        default, instances = strongest_heuristic([each.sas for each in domains.values()]), []
        for number, domain in domains.items():
            domain.default = default
            reason = domain.stand_in_reason if domain.sas.goal != ((0, 0),) else None
            instances.append(
                Instance(
                    number, domain, domain.start, (), name=domain.title, unsolvable_reason=reason
                )
            )
        return Loaded(instances, notes=notes)

    def input_files(self) -> list[Path]:
        tasks = [path for _, path in self._numbered_files().values()]
        return [*tasks, *(self._domain_file(task) for task in tasks if not is_sas(task))]

    def _numbered_files(self) -> dict[int, tuple[str, Path]]:
        """Those that `only` leaves out are not worth translating."""
        files = task_files(path_of(self.required("path", "a task, a folder or a glob")))
        numbered = enumerate(files.items(), 1)
        return {number: file for number, file in numbered if not self.only or number in self.only}

    def _domain_file(self, task: Path) -> Path:
        return path_of(self.domain) if self.domain else domain_file(task)

    def _domain_of(self, name: str, path: Path) -> PddlDomain:
        find_static: Callable[[], Atoms] = frozenset
        if is_sas(path):
            text = read_text(path)
            task, version = read_sas(text, path), digest(text.encode())
        else:
            translator = Translator(self._domain_file(path), path, self.budget)
            find_static, version = translator.static_atoms, translator.version
            try:
                task = translator.task()
            except (OutOfTime, MemoryError) as error:
                return Untranslated(name, type(error))
        try:
            domain = PddlDomain(task, name, find_static)
        except InputError as error:
            raise file_error(path, error) from None
        domain.parameters = (name, version)
        return domain
