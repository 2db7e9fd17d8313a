"""Opening users' files, gzipped or not, and pointing at what is wrong in them."""

import csv
import gzip
import io
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path

import numpy as np

from harness.errors import InputError

MAX_FILE_BYTES = 2**30

_CHUNK_BYTES = 2**18
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_WITH_SHEET = re.compile(rf"(.+(?:{'|'.join(map(re.escape, _WORKBOOKS))})):(.+)", re.IGNORECASE)
# These are what Excel and Notepad save. Each further one makes a short file easier to mistake.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "gb18030", "cp1251", "cp932"]
_UTF_8 = {"ascii", "utf_8"}
_NOT_TEXT = "this is not text in a known encoding: save the file as UTF-8, or as a workbook (.xlsx)"


def file_error(path: Path, cause: object, line: int | None = None) -> InputError:
    """An error of one line that names the file, and the line if the fault lies in one."""
    place = path if line is None else f"{path}, line {line}"
    return InputError(" ".join(f"{place}: {cause}".splitlines()))


def quoted(text: object) -> str:
    """A piece of a file as a message shows it: in quotes, and cut short if it is long."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:37] + "...")


def read_bytes(path: Path) -> bytes:
    """The file's contents, gunzipped if its name ends in `.gz`."""
    path, _ = _file_and_sheet(path)
    for _ in _chunks(path):  # A file that is too large is refused before any of it is kept.
        pass
    with _opened(path) as stream:
        return stream.read()


def count_lines(path: Path, most: int) -> int:
    """How many lines the file has, counted in little memory. Counting stops once past `most`."""
    newlines = returns = 0
    for chunk in _chunks(_file_and_sheet(path)[0]):
        codes = np.frombuffer(chunk, np.uint8)
        newlines += int(np.count_nonzero(codes == ord("\n")))
        returns += int(np.count_nonzero(codes == ord("\r")))
        if max(newlines, returns) > most:
            break
    return max(newlines, returns)


def read_text(path: Path) -> str:
    """The file's text, with every line ended by a plain newline. A workbook's cells have tabs."""
    is_workbook = plain_name(path).suffix in _WORKBOOKS
    text = _workbook_text(path) if is_workbook else _decoded(path)
    if "\0" in text:
        raise file_error(path, _NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decoded(path: Path) -> str:
    from charset_normalizer import from_bytes

    # A table of names looks like a mess to the library, so no reading is dropped for that.
    readings = from_bytes(
        read_bytes(path), threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    if not readings:
        raise file_error(path, _NOT_TEXT)
    # Its ranking alone would turn short names in valid UTF-8, such as Greek letters, into Chinese.
    return str(min(readings, key=lambda each: _UTF_8.isdisjoint(each.could_be_from_charset)))


def _workbook_text(path: Path) -> str:
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    file, wanted = _file_and_sheet(path)
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            book = load_workbook(io.BytesIO(read_bytes(path)))
            visible = SheetVisibleEnum.Visible
            shown = [each.name for each in book.sheets_metadata if each.visible == visible]
            if wanted and wanted not in book.sheet_names:
                cause = f"there is no sheet {quoted(wanted)}, only {_listed(book.sheet_names)}"
                raise file_error(file, cause)
            names = [wanted] if wanted else shown
            sheets = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.start]
    except CalamineError as error:
        raise file_error(path, f"not a workbook, or a damaged one: {error}") from None
    # A sheet of one column beside a wider one holds notes.
    sheets = [sheet for sheet in sheets if sheet.width > 1] or sheets
    if len(sheets) > 1:
        cause = f"the sheets {_listed(sheet.name for sheet in sheets)} hold data"
        raise file_error(path, f"{cause}: choose one, as in {path.name}:{sheets[0].name}")
    text = io.StringIO()
    for sheet in sheets:
        text.write("\n" * (sheet.start or (0, 0))[0])  # so that a line's number is its row's
        csv.writer(text, "excel-tab").writerows(map(_cell_text, row) for row in sheet.to_python())
    return text.getvalue()


def _file_and_sheet(path: Path) -> tuple[Path, str | None]:
    """The path `book.xlsx:Roads` names one sheet of a workbook."""
    match = _WITH_SHEET.fullmatch(path.name)
    return (path.with_name(match[1]), match[2]) if match else (path, None)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def _cell_text(value: object) -> str:
    """A workbook holds every number as a float, but shows the node 7 as `7`."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def plain_name(path: Path) -> Path:
    """The file's name in lower case, without a sheet or `.gz`. Its suffix tells the format."""
    return Path(_file_and_sheet(path)[0].name.lower().removesuffix(".gz"))


def find_file(folder: Path, name: str) -> Path | None:
    """The file of that name in the folder, gzipped or not and in any letter case."""
    try:
        matches = [path for path in folder.iterdir() if plain_name(path) == plain_name(Path(name))]
    except OSError:
        return None
    return min(matches, key=lambda path: (path.name != name, path.name), default=None)


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedIOBase]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield stream
        return
    except FileNotFoundError:
        cause = "no such file" if path.parent.is_dir() else f"no such folder as {path.parent}"
    except IsADirectoryError:
        cause = "this is a folder, not a file"
    except (gzip.BadGzipFile, EOFError, zlib.error):
        cause = "not a gzip file, or a damaged one"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    raise file_error(path, cause)


def _chunks(path: Path) -> Iterator[bytes]:
    with suppress(OSError):  # Opening the file reports these.
        if path.is_fifo():
            return  # A pipe can be read only once.
    with _opened(path) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            if max(stream.tell(), path.stat().st_size) > MAX_FILE_BYTES:
                raise file_error(path, f"holds more than the limit of {MAX_FILE_BYTES:,} bytes")
            yield chunk
