"""The published figures that ship in `data/`, where their credits are."""

import csv
from pathlib import Path

DATA = Path(__file__).with_name("data")


def published(name: str) -> list[dict[str, str]]:
    """The rows of `data/NAME.csv`."""
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
