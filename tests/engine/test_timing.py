"""`seconds` measures the search alone."""

import gc
import traceback

from tests.support import rows


def test_no_garbage_is_collected_during_a_compiled_search():
    rows("instances.only=1", "check=path")  # compiling would be slow under the callback
    callers, thresholds = set(), gc.get_threshold()

    def note_callers(_phase, _details):
        callers.update(frame.f_code.co_name for frame, _ in traceback.walk_stack(None))

    gc.set_threshold(1, 10**9)
    gc.callbacks.append(note_callers)
    try:
        rows("instances.count=20", "check=path", "workers=1")
    finally:
        gc.callbacks.remove(note_callers)
        gc.set_threshold(*thresholds)
    assert "solve" in callers and not {"advance", "outcome"} & callers
    assert gc.isenabled()
