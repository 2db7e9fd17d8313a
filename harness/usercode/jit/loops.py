"""Makes a compiled function of the user's raise once it has looped for too long.

Nothing can interrupt machine code. Such a call is made again in Python, where the limits hold.
"""

from typing import Any

import numba
from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.untyped_passes import InlineInlinables

_MOST_TURNS = 1 << 26  # of all its loops, in one call


@numba.njit
def _count_turn(turns: int) -> int:
    if turns > _MOST_TURNS:
        raise RuntimeError
    return turns + 1


@register_pass(mutates_CFG=False, analysis_only=False)
class _CountTurns(FunctionPass):
    _name = "count_turns"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        entry = blocks[min(blocks)]
        scope, loc = entry.scope, entry.loc
        turns, count = scope.redefine("turns$", loc), scope.redefine("count_turn$", loc)
        for header in compute_cfg_from_blocks(blocks).loops():
            call = ir.Expr.call(count, (turns,), (), loc)
            blocks[header].prepend(ir.Assign(call, turns, loc))
        entry.prepend(ir.Assign(ir.Const(0, loc), turns, loc))
        entry.prepend(ir.Assign(ir.Global("count_turn", _count_turn, loc), count, loc))
        state.func_ir._definitions = build_definitions(blocks)
        return True


class WithBoundedLoops(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_CountTurns, InlineInlinables)
        pipeline.finalize()
        return [pipeline]
