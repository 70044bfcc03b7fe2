"""An ONNX model, played by onnxruntime. It may use only standard operators and its own bytes."""

import os
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from neurocade.ai.agents.models.base import Answer, Inference, Model, Shape, shape_text
from neurocade.ai.extras import needs
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MAX_BYTES = 48 << 20
MAX_NODES = 20_000
MAX_MEMORY = 1 << 30  # bytes, for all the models that are playing
STANDARD_DOMAINS = ("", "ai.onnx", "ai.onnx.ml")  # others have operators that open files
FATAL_ONLY = 4  # as a level of logging: a fault is told once, by its exception


def import_onnx() -> Any:
    try:
        import onnx
    except ImportError as error:
        raise NeurocadeError(f"ONNX {needs('onnx')}") from error
    return onnx


@cache
def _runtime() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or importing it reports to its makers
    try:
        import onnxruntime as runtime
    except ImportError as error:
        raise NeurocadeError(f"ONNX {needs('onnx')}") from error
    runtime.disable_telemetry_events()
    arena, kind = runtime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, runtime.OrtMemType.DEFAULT
    limit = runtime.OrtArenaCfg({"max_mem": MAX_MEMORY})
    runtime.create_and_register_allocator(runtime.OrtMemoryInfo("Cpu", arena, 0, kind), limit)
    return runtime


def _parts(message: Any) -> Iterator[Any]:
    """Every protobuf message within this one, however deep."""
    yield message
    for field, value in message.ListFields():
        if field.message_type:
            for part in [value] if hasattr(value, "ListFields") else value:
                yield from _parts(part)


def parse(data: bytes) -> Any:
    """The ModelProto, unless playing it would take more than these bytes hold."""
    onnx, nodes = import_onnx(), 0
    from google.protobuf.message import DecodeError

    try:
        proto = onnx.ModelProto.FromString(data)
    except DecodeError as error:
        raise NeurocadeError("not an ONNX model, or a damaged one.") from error
    if not proto.graph.output:
        raise NeurocadeError("not an ONNX model, or a damaged one.")
    if proto.functions:
        raise NeurocadeError("it defines functions of its own. Inline them, with onnx.inliner.")
    for part in _parts(proto):
        if isinstance(part, onnx.TensorProto) and (part.data_location or part.external_data):
            cure = "Export it as one file. In torch, pass external_data=False."
            raise NeurocadeError(f"it keeps weights in another file, which is not read. {cure}")
        if isinstance(part, onnx.SparseTensorProto):
            raise NeurocadeError("it has sparse weights. Export it with dense ones.")
        if isinstance(part, onnx.NodeProto) and part.domain not in STANDARD_DOMAINS:
            operator = f"{part.domain}.{part.op_type}"[:80]
            raise NeurocadeError(f"it uses {operator}, which is not a standard ONNX operator.")
        if (nodes := nodes + isinstance(part, onnx.NodeProto)) > MAX_NODES:
            raise NeurocadeError(f"it has more than {MAX_NODES:,} operators.")
    return proto


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[-200:].rstrip(".")


def _session(proto: Any) -> Any:
    runtime = _runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, FATAL_ONLY
    # Optimising would compute the constant parts now, beyond the limits on time and memory.
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.add_session_config_entry("session.load_model_format", "ONNX")
    try:
        data, cpu = proto.SerializeToString(), ["CPUExecutionProvider"]
        return runtime.InferenceSession(data, options, cpu, enable_fallback=False)
    except Exception as error:  # its exceptions have no base of their own
        raise NeurocadeError(f"onnxruntime cannot load it ({_cause(error)}).") from error


class OnnxModel(Model):
    """It has one input, with or without a batch, and its first output that fits is played."""

    def __init__(self, data: bytes) -> None:
        proto = parse(data)
        self._session = _session(proto)
        if len(inputs := self._session.get_inputs()) != 1:
            raise NeurocadeError(f"it has {len(inputs)} inputs. It must take only the observation.")
        self._name = inputs[0].name
        self.input_shape = tuple(n if isinstance(n, int) else None for n in inputs[0].shape)
        kind = next(each.type for each in proto.graph.input if each.name == self._name)
        number = kind.tensor_type.elem_type
        self._dtype = import_onnx().helper.tensor_dtype_to_np_dtype(number) if number else object
        if np.dtype(self._dtype).kind not in "fiu":
            raise NeurocadeError(
                f"its input is a {inputs[0].type}. It must be a tensor of numbers."
            )

    def takes(self, shape: Shape) -> bool:
        own = self.input_shape
        given = (1, *shape) if len(own) > len(shape) else shape
        pairs = zip(own, given, strict=False)
        return len(own) == len(given) and all(None in (a, b) or a == b for a, b in pairs)

    def inference(self, observation: Array, actions: int, memory: Any) -> Inference:
        options = _runtime().RunOptions()
        options.log_severity_level = FATAL_ONLY
        given = observation[None] if len(self.input_shape) > observation.ndim else observation
        run = partial(self._run, given.astype(self._dtype), actions, options)
        return Inference(run, partial(setattr, options, "terminate", True))

    def _run(self, observation: Array, actions: int, options: Any) -> Answer:
        try:
            outputs = self._session.run(None, {self._name: observation}, options)
        except Exception as error:
            raise NeurocadeError(f"onnxruntime cannot run it ({_cause(error)}).") from error
        arrays = [each for each in outputs if isinstance(each, np.ndarray)]
        for array in arrays:
            if array.squeeze().shape == (actions,) and array.dtype.kind in "fiub":
                return Answer(array.ravel().astype(float))
        shapes = " and ".join(shape_text(array.shape) for array in arrays[:4]) or "no tensor"
        wanted = shape_text((1, actions))
        raise NeurocadeError(f"it gives {shapes}, but a number for each action is {wanted}.")
