"""search-harness: every command under one name."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn, TextIO

import harness
from harness.cli.command import run_command, run_to_exit
from harness.errors import InputError, unknown

_MODULES = {
    "run": ("harness.__main__", "config"),
    "audit": ("harness.audit.__main__", "audit"),
    "trace": ("harness.trace.__main__", "trace"),
    "report": ("harness.report.__main__", "report"),
}
_HELP = """\
A research harness for state-space search.

  search-harness 283/164/705 instances.goal=spiral
  search-harness run -m algo=astar,idastar heuristic=misplaced,manhattan
  search-harness audit heuristic=mine.py:h

run     runs searches, and checks every result; the word `run` may be left out
audit   tests whether a heuristic is admissible and consistent, or an algorithm is right
trace   shows one search step by step
report  compares stored runs, or runs the study
list    describes every name; `list algo`, `list heuristic`, `list instances` or `list sweeps`
cache   shows the size of the cache; `cache clear` empties it

For a command's options, use `search-harness COMMAND --help`. --version prints the version.
"""
_SECTIONS = """\
code is compiled searches, tables are distances and pattern databases, and answers are the study's
audits and a record of exported files. All of it is safe to delete.
"""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words and not words[0].isalpha() and words[0] not in ("-h", "--help", "--version"):
        words.insert(0, "run")
    if not words or words[0] not in _MODULES:
        run_to_exit(lambda out: _answer(words, out))
    name, config_name = _MODULES[words[0]]
    module = import_module(name)
    run_command(config_name, lambda: _renamed(module.help_text()), module.run, words[1:])


def _answer(words: list[str], out: TextIO) -> int:
    if not words or words == ["help"] or {"-h", "--help"} & {*words}:
        out.write(_HELP)
    elif words == ["--version"]:
        print(f"search-harness {harness.__version__}", file=out)
    elif words[0] == "list":
        from harness.cli.listing import listing

        out.write(listing(words[1:]))
    elif words[0] == "cache":
        out.write(_cache(words[1:]))
    else:
        from harness.config.names import proper_name
        from harness.config.options import GROUPS

        for group in GROUPS:
            if name := proper_name(group, words[0]):
                raise InputError(f"'{words[0]}' is not a command: did you mean {group}={name}?")
        raise unknown("command", words[0], [*_MODULES, "list", "cache"])
    return 0


def _cache(words: list[str]) -> str:
    from harness.cache import MOST_BYTES, cache_folder, files_in
    from harness.text import aligned, printable

    if words not in ([], ["clear"]):
        raise InputError(f"cache takes nothing or `clear`, not {' '.join(words)}")
    rows = []
    for section, most in MOST_BYTES.items():
        for file in files_in(section) if words else ():
            file.unlink(missing_ok=True)
        sizes = [file.stat().st_size for file in files_in(section)]
        rows.append([section, f"{len(sizes):,}", f"{sum(sizes) / 2**20:,.1f}", f"{most >> 20:,}"])
    table = aligned(["section", "files", "MB", "MB allowed"], rows, text_columns=1)
    return "\n".join([printable(str(cache_folder())), "", *table, "", _SECTIONS])


def _renamed(help_text: str) -> str:
    """A command's help, with the commands spelt as they are here."""
    for command, (module, _) in reversed(_MODULES.items()):
        typed = f"python -m {module.removesuffix('.__main__')}"
        help_text = help_text.replace(typed, f"search-harness {command}")
    return help_text
