"""Planning tasks: a user's own, and the textbook's."""

from pathlib import Path

from harness.declarations.base import Text
from harness.declarations.instances import Instance, InstanceSet, Loaded
from harness.domains.planning import tasks
from harness.domains.planning.domain import PlanningDomain
from harness.domains.typed import files_named, path_of, version_of
from harness.engine.means_ends.analysis import Task
from harness.errors import InputError
from harness.formats.files import file_error


class TaskFile(InstanceSet):
    """Your own conditions, operators and difference table."""

    kind = "planning"

    path: Text = None

    def input_files(self) -> list[Path]:
        return files_named(self.path)

    def load(self) -> Loaded:
        path = path_of(self.required("path", "a YAML file of operators and differences"))
        task = tasks.read_task(path)
        try:
            return _only_instance(task)._replace(digest=version_of(path))
        except InputError as error:
            raise file_error(path, error) from None


class MonkeyAndBananas(InstanceSet):
    """The monkey and the bananas."""

    kind = "monkey_bananas"

    def load(self) -> Loaded:
        return _only_instance(tasks.monkey_bananas())


def _only_instance(task: Task) -> Loaded:
    domain = PlanningDomain(task)
    return Loaded([Instance(1, domain, domain.start, ())])
