"""Runs the audit's command in this process."""

import io
import json

from harness.audit.__main__ import run
from harness.config.grids import Invocation


def audited(*overrides):
    """The exit status, and what is printed."""
    out = io.StringIO()
    plain = [each for each in overrides if each != "-m"]
    return run(Invocation("audit", plain, "-m" in overrides), out), out.getvalue()


def audit_row(*overrides):
    return json.loads(audited(*overrides, "format=json")[1])
