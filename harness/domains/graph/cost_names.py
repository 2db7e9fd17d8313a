"""Which of an edge's columns or attributes is its cost."""

from collections.abc import Callable, Iterable, Sequence

from harness.errors import InputError, unknown
from harness.formats.files import quoted
from harness.formats.headers import heading_words

UNIT_COSTS = "1"  # As `instances.cost`, this gives every edge the cost 1.
COST_WORDS = {"cost", "weight", "length", "distance", "dist", "km", "miles", "距离", "权重"}

_USUAL_ATTRIBUTES = ("weight", "cost", "length")
_LABEL_WORDS = {"id", "key", "index", "name", "label", "type", "note", "notes", "comment", "osmid"}
_MEASURE_WORDS = {"time", "minutes", "seconds", "hours", "duration", "price", "fare", "w", "len"}


def cost_among(names: Sequence[str], has_numbers: Callable[[str], bool]) -> str | None:
    """The one name that says it is a cost, or else the only one that has numbers."""
    words = {name: set(heading_words(name)) for name in names}
    candidates = [name for name in names if words[name] & COST_WORDS] or [
        name for name in names if not words[name] & _LABEL_WORDS and has_numbers(name)
    ]
    if len(candidates) > 1:
        either = " or ".join(map(quoted, candidates[:6]))
        raise InputError(f"the cost could be {either}: say which with instances.cost")
    return candidates[0] if candidates else None


def cost_attribute(
    present: Iterable[object], wanted: str | None, has_numbers: Callable[[str], bool]
) -> str | None:
    """The attribute that is `wanted`, in any letter case, or else the usual one."""
    spellings = {key.lower(): key for key in sorted(k for k in present if isinstance(k, str))}
    if wanted is not None:
        if not spellings:
            raise InputError(f"the edges have no attributes, so none called {quoted(wanted)}")
        if wanted.lower() not in spellings:
            raise unknown("edge attribute", wanted, spellings.values())
        return spellings[wanted.lower()]
    if usual := [spellings[name] for name in _USUAL_ATTRIBUTES if name in spellings]:
        return usual[0]
    found = cost_among(list(spellings.values()), has_numbers)
    if found is None:  # Drawing programs keep the cost in the text beside the edge.
        return (
            spellings["label"] if "label" in spellings and has_numbers(spellings["label"]) else None
        )
    if (COST_WORDS | _MEASURE_WORDS).isdisjoint(heading_words(found)):
        raise InputError(
            f"the edges' attribute {quoted(found)} may or may not be their cost: give "
            f"instances.cost={found}, or instances.cost={UNIT_COSTS} for every edge to cost 1"
        )
    return found
