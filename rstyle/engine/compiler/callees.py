"""Compiling a kernel that only other kernels call, in half the time.

numba optimises every function together with all that it calls, and makes machine code of it, only
to link it into its caller and do both again. A callee here stops at LLVM's intermediate form, so
that the work is done once, for the outermost function.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import LoweringPass, register_pass
from numba.core.typed_passes import NativeLowering


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@register_pass(mutates_CFG=False, analysis_only=False)
class _OfferToCallers(LoweringPass):  # type: ignore[misc]
    _name = "rstyle_offer_to_callers"

    def __init__(self) -> None:
        LoweringPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        # numba files a callee under its entry point from Python. With none, any new built-in will do.
        handle = object().__sizeof__
        state.cr = state.cr._replace(cfunc=handle)
        state.targetctx.insert_user_function(handle, state.cr.fndesc, [state.library])
        return True


class CalleePipeline(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.flags.no_compile = True
        state.library = _LinkOnly(state.targetctx.codegen(), state.func_id.func_qualname)
        manager = DefaultPassBuilder.define_nopython_pipeline(state)
        manager.add_pass_after(_OfferToCallers, NativeLowering)
        manager.finalize()
        return [manager]
