"""The instances of a user's own compiled domain."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numba.core.errors import NumbaError

from harness.config.checks import of_type, optional
from harness.declarations.base import Text
from harness.declarations.instances import Instance, InstanceSet, Loaded
from harness.errors import UserCodeError
from harness.exact.arcs import arcs_out_of
from harness.usercode.loading import PASSED_ON, Reference, blame


class CompiledDomain(InstanceSet):
    """Your own domain, from a function that returns its instances."""

    kind = "compiled"
    is_users_code = True

    source: Text = None
    args: Annotated[Any, optional(of_type(Mapping, "a mapping, such as {size:8}"))] = {}  # noqa: RUF012

    def input_files(self) -> list[Path]:
        return [Reference.parse(self.source).path] if self.source else []

    def load(self) -> Loaded:
        reference = Reference.parse(self.required("source", "FILE.py:NAME"))
        version, function = reference.version(), reference.load()
        try:
            made = function(**self.args or {})
            loaded = made if isinstance(made, Loaded) else Loaded(made)
            instances = loaded.instances if isinstance(loaded.instances, list) else []
            if not instances or not all(isinstance(each, Instance) for each in instances):
                raise UserCodeError(
                    f"{reference} must return a list of instances. For a problem class in plain "
                    f"Python, use instances=python instances.problem={self.source}"
                )
            # This compiles the space, so that a fault in it is reported as the user's.
            first = instances[0]
            arcs_out_of(first.domain.space(first.goal), np.array([first.start]))
        except PASSED_ON:
            raise
        except NumbaError as error:
            cause = " ".join(str(error).split())[:600]
            raise UserCodeError(f"Numba cannot compile the space of {reference}: {cause}") from None
        except BaseException as error:
            raise blame(error, f"while making the instances of {reference}") from error
        return loaded._replace(digest=version)
