"""Lists of choices for the commands' `--help`."""

import textwrap

from harness.config.options import choices
from harness.paths import shipped


def listed(group: str) -> str:
    """A group's options, or with "-cn" the named sweeps, wrapped under a hanging label."""
    is_sweeps = group == "-cn"
    names = (
        sorted(file.stem for file in shipped("experiments").glob("*.yaml"))
        if is_sweeps
        else choices(group)
    )
    label = group if is_sweeps else f"{group}="
    return textwrap.fill(
        " ".join(names), 100, initial_indent=f"{label:12}", subsequent_indent=" " * 12
    )
