"""search-harness list: a line about each algorithm, heuristic, instance set and named sweep."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from importlib import import_module

from harness.config.options import GROUPS, choices
from harness.errors import unknown
from harness.paths import PACKAGE, shipped

_HEADINGS = {"algo": "algo=", "heuristic": "heuristic=", "instances": "instances=", "sweeps": "-cn"}
_FILES = (
    *("algorithms/*.py", "heuristics/*.py"),
    *("domains/*/sets.py", "domains/*/heuristics/*.py"),
)


def listing(topics: Sequence[str]) -> str:
    """The lines of these topics, or of all. A topic may be spelt loosely, as `algorithms`."""
    paragraphs = []
    for topic in topics or _HEADINGS:
        if not (nearest := get_close_matches(topic, _HEADINGS, n=1, cutoff=0.55)):
            raise unknown("topic", topic, _HEADINGS)
        entries = list(_options(nearest[0]) if nearest[0] in GROUPS else _sweeps())
        width = max(len(name) for name, _ in entries)
        lines = (f"  {name:{width}}  {description}" for name, description in entries)
        paragraphs.append("\n".join([_HEADINGS[nearest[0]], *lines, ""]))
    return "\n".join(paragraphs)


def _options(group: str) -> Iterator[tuple[str, str]]:
    """A name that means something else in each domain, such as `pdb`, has a line for each."""
    from harness.declarations.base import DECLARED

    own_files = (f"domains/*/{kind}.py" for kind in choices("instances"))
    for file in sorted(file for each in (*_FILES, *own_files) for file in PACKAGE.glob(each)):
        import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))
    for kind in choices(group):
        declarations = DECLARED.get((group, kind), [])
        if not declarations:  # `auto` stands for another option.
            yield kind, _first_comment(f"conf/{group}", kind)
        for declared in declarations:
            _, folder, domain, *_ = declared.__module__.split(".")
            is_one_domains = group == "heuristic" and folder == "domains"
            others = f" Also called {', '.join(declared.aliases)}." if declared.aliases else ""
            yield kind, f"({domain}) " * is_one_domains + declared.description() + others


def _sweeps() -> Iterator[tuple[str, str]]:
    for file in sorted(shipped("experiments").glob("*.yaml")):
        yield file.stem, _first_comment("experiments", file.stem)


def _first_comment(folder: str, name: str) -> str:
    text = (shipped(folder) / f"{name}.yaml").read_text(encoding="utf-8")
    return text.partition("\n")[0].removeprefix("# ")
