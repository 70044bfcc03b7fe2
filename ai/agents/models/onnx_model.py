"""An ONNX model, played by onnxruntime. It may use only standard operators and its own bytes."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from textwrap import shorten
from typing import Any

import numpy as np

from neurocade.ai.agents.models.base import Answer, Inference, Model, Shape, shape_text
from neurocade.ai.extras import needs
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array

MAX_BYTES = 48 << 20
MAX_NODES = 20_000
MAX_INPUTS = 1 << 24  # numbers, with those of a fixed batch
MAX_MEMORY = 1 << 30  # bytes, for all the models that are playing
STANDARD_DOMAINS = ("", "ai.onnx", "ai.onnx.ml")  # others have operators that open files
RANDOM_OPERATORS = (
    "Bernoulli",
    "Multinomial",
    "RandomNormal",
    "RandomNormalLike",
    "RandomUniform",
    "RandomUniformLike",
)
DAMAGED = "not an ONNX model, or a damaged one."
LONGEST_CAUSE = 300  # characters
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


def parts_of(message: Any) -> Iterator[Any]:
    """Every protobuf message within this one, however deep."""
    yield message
    for field, value in message.ListFields():
        if field.message_type:
            for part in [value] if hasattr(value, "ListFields") else value:
                yield from parts_of(part)


def parse(data: bytes) -> Any:
    """The ModelProto, unless playing it would take more than these bytes hold."""
    onnx, nodes = import_onnx(), 0
    from google.protobuf.message import DecodeError

    try:
        proto = onnx.ModelProto.FromString(data)
    except DecodeError as error:
        raise NeurocadeError(DAMAGED) from error
    if not proto.graph.output:
        raise NeurocadeError(DAMAGED)
    if proto.functions:
        raise NeurocadeError("it defines functions of its own. Inline them, with onnx.inliner.")
    for part in parts_of(proto):
        if isinstance(part, onnx.TensorProto) and (part.data_location or part.external_data):
            hint = "Export it as one file. In torch, pass external_data=False."
            raise NeurocadeError(f"it keeps weights in another file, which is not read. {hint}")
        if isinstance(part, onnx.SparseTensorProto):
            raise NeurocadeError("it has sparse weights. Export it with dense ones.")
        if isinstance(part, onnx.NodeProto) and part.domain not in STANDARD_DOMAINS:
            operator = f"{part.domain}.{part.op_type}"[:80]
            raise NeurocadeError(f"it uses {operator}, which is not a standard ONNX operator.")
        if (nodes := nodes + isinstance(part, onnx.NodeProto)) > MAX_NODES:
            raise NeurocadeError(f"it has more than {MAX_NODES:,} operators.")
    return proto


def refuse_unplayable(proto: Any) -> None:
    """Refuses a model that would play other games on the same seeds, or whose weights are NaN."""
    onnx, parts = import_onnx(), list(parts_of(proto))
    nodes = [part for part in parts if isinstance(part, onnx.NodeProto)]
    tensors = [part for part in parts if isinstance(part, onnx.TensorProto)]
    constants = {tensor.name: tensor for tensor in tensors} | {
        name: value.t
        for node in nodes
        if node.op_type == "Constant"
        for name, value in zip(node.output, node.attribute, strict=False)
    }

    def is_training(dropout: Any) -> bool:
        """Tell whether a dropout is switched on, which its third input does."""
        switch = dropout.input[2] if len(dropout.input) > 2 else ""
        return bool(switch and (switch not in constants or _numbers(constants[switch]).any()))

    for node in nodes:
        if node.op_type in RANDOM_OPERATORS or (node.op_type == "Dropout" and is_training(node)):
            raise NeurocadeError(
                f"it uses the random operator {node.op_type}, so a seed would not fix its games. "
                "Export it after .eval(), and with deterministic=True if it samples its action."
            )
    if any(array.dtype.kind == "f" and np.isnan(array).any() for array in map(_numbers, tensors)):
        raise NeurocadeError("some of its weights are NaN. Export an earlier checkpoint.")


def _numbers(tensor: Any) -> Array:
    try:
        return np.asarray(import_onnx().numpy_helper.to_array(tensor))
    except (ValueError, TypeError, KeyError) as error:
        raise NeurocadeError(DAMAGED) from error


def _cause(error: Exception) -> str:
    """The library's own words, without its error code and the place in its C++ source."""
    words = re.sub(r"^\[ONNXRuntimeError\] : \d+ : \w+ : ", "", " ".join(str(error).split()))
    words = re.sub(r"\S+\.(cc|cpp|h):\d+:? (.*?::.*?\)( const)? (?=[A-Z\[]))?", "", words)
    return shorten(words, LONGEST_CAUSE, placeholder=" …").rstrip(".")


@cache
def _newest_versions() -> tuple[int, int]:
    """The newest opset that onnxruntime loads, and the version of the file format that it needs.

    onnx stamps a new model with its own newest, which is often ahead. onnxruntime does not tell
    its limit, so it is tried on a model that does nothing.
    """
    onnx = import_onnx()
    signal, result = (
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1]) for name in "xy"
    )
    node = onnx.helper.make_node("Identity", ["x"], ["y"])
    graph = onnx.helper.make_graph([node], "nothing", [signal], [result])
    for _, file_format, opset, *_ in reversed(onnx.helper.VERSION_TABLE):
        stamp = [onnx.helper.make_opsetid("", opset)]
        with suppress(NeurocadeError):
            _session(onnx.helper.make_model(graph, opset_imports=stamp, ir_version=file_format))
            return opset, file_format
    raise NeurocadeError("onnxruntime loads no model at all. Install it again.")


def _for_this_runtime(proto: Any) -> Any:
    """The model, converted to an older opset if onnxruntime does not know its own."""
    from onnx import version_converter

    newest, file_format = _newest_versions()
    own = (each.version for each in proto.opset_import if each.domain in ("", "ai.onnx"))
    if (opset := max(own, default=0)) > newest:
        try:
            proto = version_converter.convert_version(proto, newest)
        except Exception as error:  # its exceptions have no base of their own
            raise NeurocadeError(
                f"it needs opset {opset}, and this onnxruntime goes up to {newest}. "
                f"Export it with opset {newest} or lower, or upgrade onnxruntime."
            ) from error
    proto.ir_version = min(proto.ir_version, file_format)
    return proto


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
    """A model with one input, with or without a batch. A fixed batch is filled with copies.

    Its first output with a number for each action is played, or else its first whole number.
    """

    def __init__(self, data: bytes) -> None:
        proto = _for_this_runtime(parse(data))
        self._session = _session(proto)
        if len(inputs := self._session.get_inputs()) != 1:
            raise NeurocadeError(f"it has {len(inputs)} inputs. It must take only the observation.")
        self._name = inputs[0].name
        self.input_shape = tuple(n if isinstance(n, int) else None for n in inputs[0].shape)
        if math.prod(length or 1 for length in self.input_shape) > MAX_INPUTS:
            raise NeurocadeError(f"its input holds more than {MAX_INPUTS:,} numbers.")
        kind = next(each.type for each in proto.graph.input if each.name == self._name)
        number = kind.tensor_type.elem_type
        self._dtype = import_onnx().helper.tensor_dtype_to_np_dtype(number) if number else object
        if np.dtype(self._dtype).kind not in "fiu":
            raise NeurocadeError(
                f"its input is a {inputs[0].type}. It must be a tensor of numbers."
            )

    def takes(self, shape: Shape) -> bool:
        own = self.input_shape
        given = (None, *shape) if len(own) > len(shape) else shape
        pairs = zip(own, given, strict=False)
        return len(own) == len(given) and all(None in (a, b) or a == b for a, b in pairs)

    def inference(self, observation: Array, actions: int, memory: Any) -> Inference:
        options = _runtime().RunOptions()
        options.log_severity_level = FATAL_ONLY
        given = observation.astype(self._dtype)
        if len(self.input_shape) > given.ndim:
            given = given[None].repeat(self.input_shape[0] or 1, axis=0)
        batch = len(given) if given.ndim > observation.ndim else 1
        run = partial(self._run, given, batch, actions, options)
        return Inference(run, partial(setattr, options, "terminate", True))

    def _run(self, given: Array, batch: int, actions: int, options: Any) -> Answer:
        try:
            outputs = self._session.run(None, {self._name: given}, options)
        except Exception as error:
            raise NeurocadeError(f"onnxruntime cannot run it ({_cause(error)}).") from error
        arrays = [each for each in outputs if isinstance(each, np.ndarray)]
        firsts = arrays if batch == 1 else [a[0] for a in arrays if a.shape[:1] == (batch,)]
        for array in firsts:
            if array.squeeze().shape == (actions,) and array.dtype.kind in "fiub":
                return Answer(array.ravel().astype(float))
        for array in firsts:
            if array.size == 1 and array.dtype.kind in "iu":
                if not 0 <= (action := int(array.item())) < actions:
                    raise NeurocadeError(f"it gave the action {action}, not 0 to {actions - 1}.")
                return Answer(action)
        shapes = " and ".join(shape_text(array.shape) for array in arrays[:4]) or "no tensor"
        raise NeurocadeError(
            f"it gives {shapes}, but a number for each action is {shape_text((batch, actions))}, "
            "and an action is one integer."
        )
