"""Picks a kernel by a record."""

# mypy: allow-untyped-calls

from typing import Any

from numba import from_dtype

from neurocade.game.core.linking import _Callee


class Switch(_Callee):
    """One name for several kernels, picked by the dtype of the record that is passed first."""

    def __init__(self, kernels: dict[Any, Any]) -> None:
        self.kernels = kernels
        super().__init__(Switch.__call__)

    def __call__(self, record: Any, *others: Any) -> Any:
        return self.kernels[record.dtype](record, *others)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return self._callee_for(args[0]).get_call_template(args, kws)

    def get_overload(self, args: Any) -> Any:
        return self._callee_for(args[0]).get_overload(args)

    def _callee_for(self, kind: Any) -> Any:
        return {from_dtype(dtype): kernel for dtype, kernel in self.kernels.items()}[kind].callee
