"""Recognises the well-known mistakes behind a heuristic that is not admissible."""

from contextlib import suppress

import numpy as np

from harness.audit.sample import Sample
from harness.audit.sampling import nearest
from harness.audit.scan import exceeds
from harness.audit.survey import Survey
from harness.compiler import Array
from harness.domains.tiles.boards import GOALS, named_goal
from harness.domains.tiles.domain import TileDomain
from harness.engine.estimators import Estimator
from harness.errors import UserCodeError
from harness.exact.arcs import arcs_out_of

_PROBED_STATES = 500
_MOST_LOOKED_THROUGH = 1_000_000  # states, for the one in which h is 0


def known_mistake(survey: Survey, sample: Sample, on_sample: Estimator) -> str | None:
    """A sentence that names the mistake, if h behaves as that mistake would make it."""
    domain = survey.domain
    if not survey.goal:
        return None
    if survey.estimator.estimate_all(np.array(survey.goal)).all():
        goal = _named_goal(survey) or _only_zero(survey, sample, on_sample)
        return goal and f"It seems to be written for another goal: it is 0 at {goal}."
    if isinstance(domain, TileDomain) and _counts_the_blank(survey, domain):
        return "It seems to count the blank as a tile. Leave it out, or a move can count twice."
    return None


def _named_goal(survey: Survey) -> str | None:
    """The usual goals of tiles are tried by name, since half of them cannot be reached."""
    domain = survey.domain
    if not isinstance(domain, TileDomain):
        return None
    for name in GOALS:
        board = named_goal(name, domain.width, domain.height)
        with suppress(UserCodeError):  # h need not work on a board that is out of reach
            if not survey.estimator.estimate_all(np.array([domain.pack(board.tiles)]))[0]:
                return f"{board}, so try instances.goal={name}"
    return None


def _only_zero(survey: Survey, sample: Sample, on_sample: Estimator) -> str | None:
    if sample.size > _MOST_LOOKED_THROUGH:
        return None
    states = sample.at(np.arange(sample.size))
    zeros = sample.original(states[on_sample.estimate_all(states) == 0]).tolist()
    return f"{survey.domain.write(tuple(zeros[0]))}, so try that goal" if len(zeros) == 1 else None


def _counts_the_blank(survey: Survey, domain: TileDomain) -> bool:
    """Whether h is too high one move from the goal, and is consistent without the blank's term."""
    space, (goal,) = domain.space(survey.goal), survey.goal
    states = nearest(survey, space, goal, _PROBED_STATES)
    arcs = arcs_out_of(space, states)
    h, h_children = map(survey.estimator.estimate_all, (states, arcs.children))
    if not exceeds(space, h_children, arcs.costs)[arcs.sources == 0].all():
        return False
    home = int(domain.homes(survey.goal)[0])

    def blanks_terms(boards: Array) -> list[Array]:
        """What the blank adds to a count of misplaced tiles, and to the usual distances."""
        rows, columns = np.divmod(domain.unpack_all(boards).argmin(axis=1), domain.width)
        down, across = abs(rows - home // domain.width), abs(columns - home % domain.width)
        terms = [down + across > 0, down + across, np.hypot(down, across), np.maximum(down, across)]
        return [*terms, np.sign(down) + np.sign(across)]

    return any(
        not exceeds(
            space, h[arcs.sources], arcs.costs + h_children - theirs + own[arcs.sources]
        ).any()
        for own, theirs in zip(blanks_terms(states), blanks_terms(arcs.children), strict=True)
    )
