"""The textbook's worked examples, with its answers beside ours."""

from functools import partial
from itertools import accumulate

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from harness.report.render.document import Chart, Exhibit, Table
from harness.report.render.palette import FAINT, HIGHLIGHT, INK
from harness.report.render.style import panels
from harness.report.render.text import as_text
from harness.report.render.verdicts import Judgement, verdict
from harness.report.study.claim import TextbookClaim

_FIRST, _SECOND = "283/164/705", "283/104/765"
# The example (a board, or a set), the series, the column, and the textbook's answer.
ANSWERS = (
    (_FIRST, "bfs (goal_test=generation)", "cost", 5),
    (_FIRST, "bfs (goal_test=generation)", "expanded", 26),
    (_FIRST, "dls (goal_test=generation) bound=4", "status", "cutoff"),
    (_FIRST, "dls (goal_test=generation) bound=5", "cost", 5),
    (_FIRST, "astar misplaced", "cost", 5),
    (_SECOND, "bfs", "cost", 4),
    (_SECOND, "bfs", "nodes taken", 26),
    ("five_cities", "ucs", "cost", 8),
    ("romania", "astar own", "cost", 418),
    ("three_discs", "bfs", "cost", 4),
    ("three_discs", "bfs", "nodes taken", 22),
    ("hanoi", "gps", "cost", 7),
)
_OFFSETS = {"U": -3, "L": -1, "R": 1, "D": 3}
_DIRECTIONS = {"U": "up", "L": "left", "R": "right", "D": "down"}


def _answers(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(**{"nodes taken": rows["expanded"] + 1})
    examples = rows["start"].where(rows["instances"] == "tiles", rows["instances"])
    found = rows.set_index([examples, "series"])
    return pd.DataFrame(
        {
            "example": example,
            "series": series,
            "quantity": column,
            "textbook": as_text(answer),
            "ours": as_text(found[column].get((example, series))),
        }
        for example, series, column, answer in ANSWERS
    )


def judge(rows: pd.DataFrame) -> list[Judgement]:
    answers = _answers(rows).reset_index()
    return [
        verdict(
            "The harness gives the textbook's answer",
            answers,
            answers["ours"] != answers["textbook"],
            "{series} on {example}: {quantity} is {ours}, not {textbook}",
            unit="answers",
            size="index",
        )
    ]


def present(rows: pd.DataFrame) -> list[Exhibit]:
    boards = rows[(rows["instances"] == "tiles") & (rows["algo"] == "bfs") & rows["is_solved"]]
    return [
        Chart(
            "worked_examples",
            "The solutions that breadth-first search finds for the two boards. Each step names the "
            "blank's move, and marks the tile that slid.",
            partial(_draw_solutions, boards),
        ),
        Table(
            "worked_examples",
            'The boards are solved toward the spiral goal. "Nodes taken" counts the nodes taken '
            "from OPEN, including the goal. The five cities' costs and the three discs' states "
            "are reconstructed from the published answers, so those two are examples and not "
            "checks.",
            _answers(rows),
        ),
    ]


def _draw_solutions(rows: pd.DataFrame) -> Figure:
    columns = int(rows["length"].max()) + 1
    figure, axes = panels(columns * len(rows), columns, 2.2)
    for panel in axes:
        panel.set(xlim=(-0.1, 3.1), ylim=(3.1, -0.1), aspect=1)
        panel.set_axis_off()
    for line, row in enumerate(rows.itertuples()):
        boards = list(accumulate(row.moves, _moved, initial=row.start.replace("/", "")))
        for step, board in enumerate(boards):
            panel = axes[line * columns + step]
            _draw_board(panel, board, slid=boards[max(step - 1, 0)].index("0"))
            title = f"{step}: {_DIRECTIONS[row.moves[step - 1]]}" if step else "start"
            panel.set_title(title, loc="center")
    return figure


def _moved(board: str, move: str) -> str:
    tile = board[board.index("0") + _OFFSETS[move]]
    return board.translate(str.maketrans(f"0{tile}", f"{tile}0"))


def _draw_board(panel: Axes, board: str, slid: int) -> None:
    for at, tile in enumerate(board):
        y, x = divmod(at, 3)
        fill = "white" if tile == "0" else HIGHLIGHT if at == slid else FAINT
        panel.add_patch(Rectangle((x, y), 1, 1, facecolor=fill, edgecolor=INK))
        panel.text(x + 0.5, y + 0.53, tile.strip("0"), ha="center", va="center", fontsize=18)


CLAIM = TextbookClaim(
    "worked_examples",
    "Worked examples",
    "The examples that the textbook works by hand come out the same here.",
    judge,
    present,
)
