"""The table of a trace as Markdown and as LaTeX, for a handout or a paper."""

import re

from harness.formats.markup import as_latex, as_markdown, code_point
from harness.text import clipped, columns_in, wrapped
from harness.trace import wording
from harness.trace.model import Step, Trace

_MOST_LISTED = 16  # entries of one list in one row
# The step and the action have fixed widths. The other three columns share the rest of the line.
_SHARES, _REST = (0.25, 0.48, 0.27), r"\dimexpr\linewidth-6.6em-11\tabcolsep\relax"
# An article's page has room for about so many lines of small type, of so many characters.
_PAGE_LINES, _LINE_CHARACTERS = 46, 64
_LONGEST_WORD = 13  # characters that the narrowest column of names can hold
_VALUES = re.compile(r"\{\[\}[\d.fgh ]{1,15}\{\]\}")  # g, h and f, if they fit on any line


def markdown(trace: Trace) -> str:
    rows = [[*_header(trace), "notes"], ["---"] * 6]
    for step in trace.steps:
        first, *others = _rows(trace, step)
        rows += [[*first, "; ".join(wording.remarks(step))], *([*row, ""] for row in others)]
    table = "\n".join(f"| {' | '.join(map(as_markdown, row))} |" for row in rows)
    opening = f"**{as_markdown(trace.title)}**", as_markdown(" ".join(trace.facts))
    return "\n\n".join([*opening, table, *map(as_markdown, wording.closing(trace))]) + "\n"


def latex(trace: Trace) -> str:
    r"""Tabulars to `\input`, which need no package. A long table has one for each page."""
    pages: list[list[str]] = [[]]
    used = 0
    for step in trace.steps:
        rows, remarks = _rows(trace, step), "; ".join(wording.remarks(step))
        lines = [*map(_latex_row, rows)]
        if remarks:
            remark = rf"\raggedright\itshape {_breakable(remarks)}"
            lines.append(rf"& & \multicolumn{{3}}{{p{{{_REST}}}}}{{{remark}}} \tabularnewline")
        height = sum(max(1, *map(_lines_in, row[2:], _SHARES)) for row in rows)
        height += _lines_in(remarks, 1)
        if used and used + height > _PAGE_LINES:
            pages.append([])
            used = 0
        pages[-1] += [*lines, r"\hline"]
        used += height
    columns = "p{2.2em}p{4.4em}" + "".join(f"p{{{share}{_REST}}}" for share in _SHARES)
    opening = rf"\noindent\begin{{tabular}}{{{columns}}}", r"\hline"
    header = _latex_row(_header(trace)), r"\hline"
    tabulars = ("\n".join([*opening, *header, *page, r"\end{tabular}"]) for page in pages)
    parts = [*tabulars, *(rf"\noindent {_breakable(line)}" for line in wording.closing(trace))]
    body = "\n\\par\\smallskip\n".join(parts)
    return (
        f"% {as_latex(trace.title)}\n{{\\footnotesize\\raggedright\\tabcolsep=2pt\n{body}\\par}}\n"
    )


def _header(trace: Trace) -> list[str]:
    lists = ("state", "plan so far") if trace.is_goal_tree else wording.list_headings(trace)
    return ["step", "action", "node", *lists]


def _rows(trace: Trace, step: Step) -> list[list[str]]:
    """A row for each side of the search."""
    lead = [
        str(step.number),
        step.action,
        wording.entry_text(step.selected) if step.selected else "",
    ]
    if trace.is_goal_tree and step.selected:
        texts = step.selected.node.name, step.state, wording.plan_text(step)
        return [[*lead[:2], *(clipped(text, 6 * wording.LONGEST_NAME) for text in texts)]]
    rows: list[list[str]] = []
    for lists in step.lists:
        side = f"{lists.tree.title}: " * (len(step.lists) > 1)
        waiting = [wording.entry_text(entry) for entry in lists.open[:_MOST_LISTED]]
        names = (entry.node.name for entry in lists.closed[:_MOST_LISTED])
        closed = [clipped(name, wording.LONGEST_NAME) for name in names]
        cells = side + _joined(waiting, len(lists.open)), _joined(closed, len(lists.closed))
        rows.append([*(["", "", ""] if rows else lead), *cells])
    return rows


def _joined(texts: list[str], length: int) -> str:
    """As many as fill a few lines, and the number of the rest."""
    while columns_in("".join(texts)) > 10 * wording.LONGEST_NAME:
        texts = texts[:-1]
    return ", ".join(texts) + f" +{length - len(texts)}" * (length > len(texts))


def _latex_row(cells: list[str]) -> str:
    return " & ".join(rf"\raggedright {_breakable(cell)}" for cell in cells) + r" \tabularnewline"


def _as_printed(text: str) -> str:
    """pdfLaTeX prints a character that it does not know as its code point."""
    return "".join(each if each <= "ÿ" else code_point(each) for each in text)


def _lines_in(text: str, share: float) -> int:
    entries = re.sub(r"(?<=\d) (?=\d)", "~", _as_printed(text))
    return len(wrapped(entries, round(share * _LINE_CHARACTERS))) if text else 0


def _breakable(text: str) -> str:
    """A line may break anywhere in a word that is too long for a column, but not among values."""
    words = []
    for word in text.split(" "):
        is_long = len(_as_printed(word.partition("[")[0])) > _LONGEST_WORD
        words.append((r"\allowbreak{}" * is_long).join(map(as_latex, word)))
    breakable = " ".join(words)
    return _VALUES.sub(lambda found: r"\nolinebreak[3]" + found[0].replace(" ", "~"), breakable)
