"""Lets compiled code run one best-first search after another, with no Python in between."""

from harness.compiler import Array, Part
from harness.compiler.calls import call_loop
from harness.engine.best_first.loop import Search, Variant
from harness.engine.protocols import State


class Series(Part):
    search: Search
    variant: Variant
    loop: int  # the address of `best_first`
    starts: Array  # room for one state
    counts: Array  # the search's counts, and then counts of zero

    def run(self, start: State, goal: State, until: int) -> int:
        """Begin a search, and say why the loop returned."""
        search = self.search
        turned = search.space.toward(goal), search.heuristic.toward(goal)
        self.starts[0], self.counts[0] = self.root_at(start), self.counts[1]
        return call_loop(
            self.loop, (Search(*(turned + search[2:])), self.variant, self.starts, until)
        )

    def root_at(self, start: State) -> State:
        return start

    def cost_found(self) -> float:
        return float(self.search.tree.links[self.search.counts.found].g)

    def write_path(self, paths: Array, first: int) -> int:
        """Write the path that was found, if there is room. Returns where it ends."""
        tree, goal = self.search.tree, self.search.counts.found
        end = first + tree.links[goal].depth + 1
        if end <= len(paths):
            tree.write_states(goal, paths, first, end)
        return end
