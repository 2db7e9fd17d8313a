"""The rows of a run as a pandas DataFrame, with the columns that stored rows have."""

from collections.abc import Iterable

import pandas as pd

from harness.results.frames import frame_of, with_setting_columns
from harness.run.execution import CellResult


def results_frame(results: Iterable[CellResult]) -> pd.DataFrame:
    return with_setting_columns(
        frame_of([each.rows.as_table(each.constants) for each in results if each.rows])
    )
