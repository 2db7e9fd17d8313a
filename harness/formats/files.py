"""Opening users' files, gzipped or not, and pointing at what is wrong in them."""

import gzip
import zlib
from pathlib import Path

from harness.errors import InputError

MAX_FILE_BYTES = 2**30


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
    try:
        if _size(path) <= MAX_FILE_BYTES:
            return gzip.decompress(path.read_bytes()) if _is_gzipped(path) else path.read_bytes()
    except FileNotFoundError:
        cause = "no such file" if path.parent.is_dir() else f"no such folder as {path.parent}"
    except IsADirectoryError:
        cause = "this is a folder, not a file"
    except (gzip.BadGzipFile, EOFError, zlib.error):
        cause = "not a gzip file, or a damaged one"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    else:
        cause = f"holds more than the limit of {MAX_FILE_BYTES:,} bytes"
    raise file_error(path, cause)


def read_text(path: Path) -> str:
    """The file's text, with every line ended by a plain newline."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise file_error(path, "this is not UTF-8 text: save the file as UTF-8", line) from None
    if "\0" in text:
        raise file_error(path, "holds NUL bytes: save the file as UTF-8 text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_name(path: Path) -> Path:
    """The file's name in lower case and without `.gz`, which is what tells its format."""
    return Path(path.name.lower().removesuffix(".gz"))


def find_file(folder: Path, name: str) -> Path | None:
    """The file of that name in the folder, gzipped or not and in any letter case."""
    try:
        matches = [path for path in folder.iterdir() if plain_name(path) == plain_name(Path(name))]
    except OSError:
        return None
    return min(matches, key=lambda path: (path.name != name, path.name), default=None)


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _size(path: Path) -> int:
    if not _is_gzipped(path):
        return path.stat().st_size
    with gzip.open(path) as stream:
        # Seeking keeps nothing of what it unpacks, so a huge file is measured in no memory.
        return stream.seek(MAX_FILE_BYTES + 1)
