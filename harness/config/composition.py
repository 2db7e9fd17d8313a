"""Chooses who composes a command line. Hydra takes a quarter of a short command's time."""

from harness.config.grids import Composer, Invocation
from harness.config.options import is_command
from harness.config.overrides import typed_overrides


def composer_for(invocation: Invocation) -> Composer:
    is_plain = is_command(invocation.config_name) and not invocation.config_dir
    if is_plain and all(each.is_plain for each in typed_overrides(invocation.overrides).values()):
        return Composer(invocation)
    from harness.config.with_hydra import HydraComposer

    return HydraComposer(invocation)
