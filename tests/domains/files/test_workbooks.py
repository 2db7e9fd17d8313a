"""A workbook with several sheets is read only when its path names one of them."""

from zipfile import ZipFile

import pytest

from harness.errors import InputError
from tests.support import row, rows

SHEETS = {
    "Roads": ["from to cost", "A B 4", "B C 5"],
    "Rail lines": ["from to cost", "A B 1", "B C 2"],
    "h": ["node h", "A 3", "B 2", "C 0"],
}
QUERY = ("instances=graph", "instances.start=A", "instances.goal=C")


def link(name, kind, target):
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return f'<Relationship Id="{name}" Type="{kinds}/{kind}" Target="{target}"/>'


@pytest.fixture(autouse=True)
def workbook(in_an_empty_folder):
    links = sheets = ""
    with ZipFile("book.xlsx", "w") as book:
        for at, (name, lines) in enumerate(SHEETS.items()):
            cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
            data = "".join(f"<row>{''.join(map(cell, line.split()))}</row>" for line in lines)
            sheet = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            book.writestr(f"xl/worksheets/{at}.xml", sheet)
            sheets += f'<sheet name="{name}" r:id="r{at}"/>'
            links += link(f"r{at}", "worksheet", f"worksheets/{at}.xml")
        root = link("r", "officeDocument", "xl/workbook.xml")
        book.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        book.writestr("xl/workbook.xml", f"<workbook><sheets>{sheets}</sheets></workbook>")
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")


def test_each_sheet_gives_its_own_rows():
    found = rows("-m", *QUERY, "instances.path=book.xlsx:Roads,book.xlsx:Rail lines")
    assert [each.cost for each in found] == [9, 3]


def test_one_workbook_can_hold_a_graph_and_its_heuristic():
    table = "heuristic=table", "heuristic.path=book.xlsx:h"
    assert row(*QUERY, "instances.path=book.xlsx:Roads", *table).h_start == 3


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("book.xlsx", "'Roads', 'Rail lines', 'h' hold data: choose one, as in book.xlsx:Roads"),
        ("book.xlsx:Road", "no sheet 'Road', only 'Roads', 'Rail lines', 'h'"),
        ("other.xlsx:Roads", "other.xlsx: no such file"),
    ],
)
def test_the_message_names_the_sheets(path, cause):
    with pytest.raises(InputError, match=cause):
        row(*QUERY, f"instances.path={path}")
