from itertools import permutations

import pytest

from harness.domains.tiles.boards import GOALS, Board, is_solvable, named_goal
from harness.errors import InputError


@pytest.mark.parametrize(
    ("name", "width", "height", "written"),
    [
        ("blank_last", 3, 3, "123/456/780"),
        ("blank_first", 2, 3, "01/23/45"),
        ("spiral", 3, 2, "123/054"),
        ("spiral", 2, 3, "12/03/54"),
        ("spiral", 4, 4, "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"),
    ],
)
def test_named_goals(name, width, height, written):
    assert str(named_goal(name, width, height)) == written


def test_goals_that_do_not_exist():
    with pytest.raises(InputError, match="did you mean 'spiral'"):
        named_goal("spirl", 3, 3)
    with pytest.raises(InputError, match="sides are 2 to 5"):
        named_goal("spiral", 6, 6)


def reachable_from(goal):
    seen, waiting = {goal.tiles}, [goal.tiles]
    while waiting:
        tiles = waiting.pop()
        blank = tiles.index(0)
        for cell, tile in enumerate(tiles):
            rows_apart = abs(cell // goal.width - blank // goal.width)
            if rows_apart + abs(cell % goal.width - blank % goal.width) == 1:
                moved = tuple({0: tile, tile: 0}.get(each, each) for each in tiles)
                if moved not in seen:
                    seen.add(moved)
                    waiting.append(moved)
    return seen


@pytest.mark.parametrize("name", GOALS)
@pytest.mark.parametrize(("width", "height"), [(2, 2), (2, 3), (3, 2)])
def test_parity_agrees_with_search(name, width, height):
    goal = named_goal(name, width, height)
    boards = permutations(goal.tiles)
    assert {each for each in boards if is_solvable(Board(each, width), goal)} == reachable_from(
        goal
    )


def test_boards_of_different_shapes_are_not_compared():
    with pytest.raises(InputError, match="differ in shape"):
        is_solvable(named_goal("spiral", 2, 3), named_goal("spiral", 3, 2))
