"""`harness.names`: the names of the built-in options, as attributes that Tab completes.

>>> names.algo.astar, names.instances.romania
('astar', 'romania')
"""

from types import SimpleNamespace

from harness.cli.listing import listing
from harness.config.options import GROUPS, choices


class OptionNames(SimpleNamespace):
    """It prints as a line about each name of its `_groups`."""

    def __repr__(self) -> str:
        return listing(self._groups)


names = OptionNames(
    _groups=GROUPS,
    **{
        group: OptionNames(_groups=[group], **{name: name for name in choices(group)})
        for group in GROUPS
    },
)
