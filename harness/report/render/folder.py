"""Replaces the files of a report, and never a file that someone else wrote or edited."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from harness.atomic import written_whole
from harness.cache import digest
from harness.errors import InputError

PAGES = ("index.html", "README.md")
SIGNATURE = "Written by harness.report, which replaces this file."
"""Markdown pages and PNG figures carry it, since they are checked in without the manifest."""

_MANIFEST = ".files"  # A line for each file that was written: its name, a tab and its digest.


def refuse_others_files(folder: Path, names: Iterable[str]) -> None:
    listed = _listed(folder)
    for name in names:
        if (folder / name).exists() and not _is_ours(folder, name, listed):
            raise InputError(
                f"{folder / name} was written or edited by someone else, and the report would "
                "replace it: move it, or use another results_dir"
            )


def replace_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write these files, and delete those of the last report that are not among them."""
    try:
        refuse_others_files(folder, files)
        listed = _listed(folder)
        lines = {f"{name}\t{digest(content)}" for name, content in files.items()}
        # Until the end the manifest lists both reports, so an interrupted run can be repeated.
        _write(folder / _MANIFEST, "\n".join(sorted(listed | lines)).encode())
        for name, content in files.items():
            _write(folder / name, content)
        stale = {line.partition("\t")[0] for line in listed} - files.keys()
        for path in [*folder.glob("*"), *folder.glob("*/*")]:
            name = path.relative_to(folder).as_posix()
            if name in stale and _is_ours(folder, name, listed):
                path.unlink()
        _write(folder / _MANIFEST, "\n".join(sorted(lines)).encode())
    except OSError as error:
        raise InputError(f"cannot write the report to {folder}: {error.strerror}") from None


def _listed(folder: Path) -> set[str]:
    with suppress(FileNotFoundError, NotADirectoryError):
        return set((folder / _MANIFEST).read_text("utf-8", "replace").splitlines())
    return set()


def _is_ours(folder: Path, name: str, listed: set[str]) -> bool:
    if not (folder / name).is_file():
        return False
    content = (folder / name).read_bytes()
    # The first release listed names without digests.
    return bool({name, f"{name}\t{digest(content)}"} & listed) or SIGNATURE.encode() in content


def _write(path: Path, content: bytes) -> None:
    with written_whole(path) as file:
        file.write(content)
