"""Two of the textbook's examples, written as a user would write a problem."""

Turns = tuple[int, ...]
Place = tuple[str, int]


class ThreeDiscs:
    """Three discs on an axle. The operators A, B and C each turn one by a quarter."""

    initial: Turns = (0, 0, 0)

    def actions(self, state: Turns) -> str:
        return "ABC"

    def result(self, state: Turns, action: str) -> Turns:
        return tuple(
            (turns + (disc == action)) % 4 for disc, turns in zip("ABC", state, strict=True)
        )

    def is_goal(self, state: Turns) -> bool:
        return state == (3, 0, 1)


class Endless:
    """Three roads that never end. The goal is three moves down the middle one."""

    initial: Place = ("start", 0)

    def actions(self, state: Place) -> list[str]:
        return ["left", "middle", "right"] if state == self.initial else [state[0]]

    def result(self, state: Place, action: str) -> Place:
        return action, state[1] + 1

    def is_goal(self, state: Place) -> bool:
        return state == ("middle", 3)

    def h(self, state: Place) -> int:
        """Admissible and consistent, yet the wrong roads always look the nearest."""
        road, moves = state
        return max(3 - moves, 0) if road == "middle" else 0
