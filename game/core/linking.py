"""Compile a kernel and all that it calls as one program.

Left alone, numba gives every function a Python wrapper and machine code, optimises each callee
again in every caller above it, and makes a new copy for each constant or integer width passed. Here
a callee stops at LLVM's form, and only a kernel that Python calls is optimised, once. This leans on
numba's internals, so check tests/game/test_linking.py when numba's version changes.
"""

# mypy: allow-untyped-calls

import gc
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher


class _CalleeLibrary(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        passes, builder = self._codegen._function_pass_manager(opt=1)
        for function in module.functions:
            if not function.is_declaration:
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _ProgramLibrary(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and function.name.startswith("_ZN"):
                function.linkage = "internal"  # LLVM may then inline it and drop the original
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _CalleeCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = _CalleeLibrary(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = state.flags.no_cpython_wrapper = True
        result = super().compile_extra(function)._replace(entry_point=object())
        state.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


class _ProgramCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _ProgramLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if kind in types.integer_domain and kind != types.uint64 else kind


class _Callee(CPUDispatcher):
    def get_call_template(self, args: Any, kws: Any) -> Any:
        keywords = {name: _widened(kind) for name, kind in dict(kws).items()}
        return super().get_call_template(tuple(map(_widened, args)), keywords)

    def add_overload(self, result: Any) -> None:
        self.overloads[tuple(result.signature.args)] = result


class Program(CPUDispatcher):
    """A kernel as Python calls it. Other kernels see `callee` instead."""

    def __init__(self, function: Any, local_types: Any, options: Any) -> None:
        self.callee = _Callee(function, local_types, options, _CalleeCompiler)
        super().__init__(function, local_types, options, _ProgramCompiler)

    def compile(self, signature: Any) -> Any:
        collecting = gc.isenabled()
        gc.disable()  # compiling makes many objects and little garbage
        try:
            return super().compile(signature)
        finally:
            if collecting:
                gc.enable()

    @property
    def _numba_type_(self) -> Any:
        return self.callee._numba_type_
