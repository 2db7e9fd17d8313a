"""Planning tasks: a user's own, and the textbook's."""

from pathlib import Path

from harness.declarations.base import Text
from harness.declarations.instances import InstanceSet, Loaded
from harness.domains.planning import tasks
from harness.domains.planning.domain import PlanningDomain
from harness.domains.problems.sets import one_instance_each
from harness.domains.typed import files_named, path_of, version_of


class TaskFile(InstanceSet):
    """Your own conditions, operators and difference table."""

    kind = "planning"

    path: Text = None

    def input_files(self) -> list[Path]:
        return files_named(self.path)

    def load(self) -> Loaded:
        path = path_of(self.required("path", "a YAML file of operators and differences"))
        return one_instance_each(PlanningDomain(tasks.read_task(path)))._replace(
            version=version_of(path)
        )


class MonkeyAndBananas(InstanceSet):
    """The monkey and the bananas."""

    kind = "monkey_bananas"

    def load(self) -> Loaded:
        return one_instance_each(PlanningDomain(tasks.monkey_bananas()))
