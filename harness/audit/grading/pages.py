"""A page of feedback, which is one HTML file that needs no other."""

import logging
import os
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from harness.atomic import written_whole
from harness.cache import digest
from harness.errors import InputError
from harness.paths import located

log = logging.getLogger(__name__)

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 58rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; overflow-wrap: anywhere }
h2 { font-size: 1.15rem; margin: 2rem 0 0 }
pre { font-size: 14px; background: #f4f4f2; padding: 0.8rem 1rem; white-space: pre-wrap;
      overflow-wrap: anywhere }
"""
_SEAL = "<!-- Written by search-harness, which replaces it only if it is unchanged: {} -->\n"
_LARGEST_PAGE = 50 << 20  # bytes


class Passage(NamedTuple):
    heading: str = ""
    paragraph: str = ""
    text: str = ""  # It keeps its lines and columns.
    drawing: str = ""  # SVG of our own, which alone is not escaped


class Page(NamedTuple):
    title: str
    passages: Sequence[Passage]

    def fragment(self) -> str:
        parts = [_element("h1", self.title)]
        for heading, paragraph, text, drawing in self.passages:
            parts += _element("h2", heading), _element("p", paragraph), drawing
            parts.append(_element("pre", text))
        return "\n".join(filter(None, parts))

    def document(self) -> bytes:
        content = (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"{_element('title', self.title)}\n<style>{_STYLE}</style>\n"
            f"{self.fragment()}\n</html>\n"
        ).encode()
        return content + _seal_of(content)


def page_paths(folder: object, files: Sequence[Path]) -> list[Path]:
    """Where each submission's page goes, or nothing if there is no folder.

    Pages are laid out as the files are. Raises InputError if one would replace a user's file.
    """
    if folder is None:
        return []
    home = located(str(folder)).absolute()
    sources = [Path(os.path.normpath(file.absolute())) for file in files]
    common = os.path.commonpath([source.parent for source in sources])
    paths = [home / source.relative_to(common).with_suffix(".html") for source in sources]
    for path in paths:
        _check_replaceable(path)
    return paths


def write_pages(paths: Sequence[Path], pages: Iterable[Page]) -> None:
    for path, page in zip(paths, pages, strict=False):
        _check_replaceable(path)
        with written_whole(path) as file:
            file.write(page.document())
    if paths:
        log.info("The pages of feedback are in %s", os.path.commonpath([at.parent for at in paths]))


def _check_replaceable(path: Path) -> None:
    if blocking := next((each for each in path.parents if each.is_file()), None):
        raise InputError(f"feedback needs a folder, and {blocking} is a file")
    if os.path.lexists(path) and not _is_ours(path):
        raise InputError(
            f"{path} is not a page of feedback, or it has been edited, so it is not replaced: "
            "choose another folder for feedback"
        )


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _LARGEST_PAGE:
        return False
    written, length = path.read_bytes(), len(_seal_of(b""))
    return written[-length:] == _seal_of(written[:-length])


def _seal_of(content: bytes) -> bytes:
    return _SEAL.format(digest(content)).encode()


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>" if text else ""
