"""`import` and `export` of .onnx files.

An exported network has a layer of ONNX for each of its own. Its metadata says whose it is, so a
file that is unchanged comes back as that very network, which rounds and breaks ties as before.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from neurocade.ai.agents.agent_file import ONNX, AgentInfo, ModelAgent, TrainedAgent
from neurocade.ai.agents.models.fitting import (
    fitting_senses,
    input_shape,
    model_info,
    senses_of_model,
)
from neurocade.ai.agents.models.onnx_model import (
    MAX_BYTES,
    import_onnx,
    parse,
    parts_of,
    refuse_unplayable,
)
from neurocade.ai.agents.models.player import open_model, try_once
from neurocade.ai.agents.networks import TABLES, kind_of, network_fault, stored_network
from neurocade.ai.agents.networks.convolutional import FIELDS, Convolution
from neurocade.ai.agents.networks.dense import Dense
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.core.files import read_bytes
from neurocade.game.core.records import Array

SUFFIX = ".onnx"
OPSET, IR_VERSION = 17, 8  # old enough for any runtime since 2022
INPUT, OUTPUT, METADATA = "observation", "values", "neurocade"
DEFAULT_SENSES = "moves"
_SHAPE_TABLES = ("widths", "activations", "convolutions")


class _GraphBuilder:
    """Collects nodes and constants. `add` returns the name of the node's output."""

    def __init__(self) -> None:
        self.onnx = import_onnx()
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, array: Array, stem: str = "constant") -> str:
        name = f"{stem}.{len(self.constants)}"
        self.constants.append(self.onnx.numpy_helper.from_array(array, name))
        return name

    def add(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{operator.lower()}.{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(operator, inputs, [output], **attributes))
        return output

    def reshape(self, signal: str, *shape: int, output: str = "") -> str:
        return self.add("Reshape", signal, self.constant(np.array(shape, np.int64)), output=output)

    def total(self, signal: str, axis: int) -> str:
        return self.add("ReduceSum", signal, self.constant(np.array([axis], np.int64)))


def _add_layers(graph: _GraphBuilder, kind: Dense, signal: str) -> str:
    """Adds layers that turn (rows, inputs) into (rows, outputs). ONNX wants planes first."""
    network, layers = kind.network, list(kind.layers())
    convolutions = [Convolution(*row) for row in network.convolutions.reshape(-1, FIELDS).tolist()]
    for index, (weights, biases) in enumerate(layers):
        bias = graph.constant(biases, "biases")
        if index < len(convolutions):
            side, size, stride = convolutions[index]
            filters = weights.reshape(size, size, -1, len(biases)).transpose(3, 2, 0, 1)
            signal = graph.reshape(signal, -1, side, side, filters.shape[1])
            signal = graph.add("Transpose", signal, perm=[0, 3, 1, 2])
            weight = graph.constant(filters, "weights")
            signal = graph.add("Conv", signal, weight, bias, strides=[stride, stride])
            signal = graph.add("Flatten", graph.add("Transpose", signal, perm=[0, 2, 3, 1]))
        else:
            signal = graph.add("Gemm", signal, graph.constant(weights, "weights"), bias)
        if index < len(layers) - 1:
            signal = graph.add("Tanh" if network.activations.any() else "Relu", signal)
    return signal


def _add_dueling_head(graph: _GraphBuilder, heads: str, rows: str, actions: int) -> str:
    """Add to each advantage the mean offset of the legal moves, whose rows are not all zero."""
    advantage, value = (
        graph.reshape(graph.add("Gather", heads, graph.constant(np.array(n)), axis=1), -1, actions)
        for n in (0, 1)
    )
    legal = graph.reshape(graph.add("Sign", graph.total(graph.add("Abs", rows), 1)), -1, actions)
    offsets = graph.total(graph.add("Mul", graph.add("Sub", value, advantage), legal), 1)
    count = graph.add("Max", graph.total(legal, 1), graph.constant(np.ones(1, np.float32)))
    return graph.add("Add", advantage, graph.add("Div", offsets, count))


def _graph_of(agent: TrainedAgent) -> Any:
    kind, actions, graph = kind_of(agent.network), agent.senses.role.actions, _GraphBuilder()
    if not isinstance(kind, Dense):
        cause = f"it is a {kind.name} network"
        raise NeurocadeError(f"{cause}. Only dense and convolutional ones can be exported.")
    if agent.info.own_senses:
        raise NeurocadeError("it needs senses from a Python file, which ONNX cannot hold.")
    width = int(agent.network.widths[0])
    rows = graph.reshape(INPUT, -1, width)
    values = _add_layers(graph, kind, rows)
    if agent.network.widths[-1] == 2:
        values = _add_dueling_head(graph, values, rows, actions)
    graph.reshape(values, -1, actions, output=OUTPUT)
    helper, sizes = graph.onnx.helper, (width if kind.reads_all_moves else width * actions, actions)
    given, taken = (
        helper.make_tensor_value_info(name, graph.onnx.TensorProto.FLOAT, ["batch", size])
        for name, size in zip((INPUT, OUTPUT), sizes, strict=True)
    )
    return helper.make_graph(graph.nodes, kind.name, [given], [taken], graph.constants)


def _without_notes(proto: Any) -> bytes:
    """Drops an exporter's notes, as torch's hold stack traces with paths. Our own header stays."""
    info, shapes = _header(proto)
    for part in parts_of(proto):
        for field in {"doc_string", "metadata_props"} & set(part.DESCRIPTOR.fields_by_name):
            part.ClearField(field)
    if info:
        _set_header(proto, info, shapes)
    return bytes(proto.SerializeToString())


def _set_header(proto: Any, info: AgentInfo, shapes: Any) -> None:
    header = {"version": 1, "agent": info.shareable(), "shapes": shapes}
    import_onnx().helper.set_model_props(proto, {METADATA: json.dumps(header)})


def exported(agent: TrainedAgent | ModelAgent) -> bytes:
    """Make the contents of an agent's .onnx file."""
    if isinstance(agent, ModelAgent):
        if agent.kind != ONNX:
            raise NeurocadeError(
                "it is a genome. Only dense and convolutional ones can be exported."
            )
        return _without_notes(parse(agent.data))
    if agent.senses.search:
        raise NeurocadeError("it plays by a search, which a model cannot hold.")
    helper = import_onnx().helper
    model = helper.make_model(
        _graph_of(agent),
        producer_name="neurocade",
        ir_version=IR_VERSION,
        opset_imports=[helper.make_opsetid("", OPSET)],
    )
    shapes = {name: getattr(agent.network, name).tolist() for name in _SHAPE_TABLES}
    _set_header(model, agent.info, shapes)
    return bytes(model.SerializeToString())


def _header(proto: Any) -> tuple[AgentInfo | None, Any]:
    """What `export` noted: whose network it is, and that network's shapes."""
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        header = json.loads({each.key: each.value for each in proto.metadata_props}[METADATA])
        return AgentInfo.model_validate(header["agent"]), header["shapes"]
    return None, None


def _own_agent(proto: Any, info: AgentInfo, shapes: Any) -> TrainedAgent | None:
    """The agent whose export has exactly this graph, if there is one."""
    to_array = import_onnx().numpy_helper.to_array
    with suppress(ValueError, KeyError, TypeError, OverflowError, NeurocadeError):
        tables = {name: np.array(shapes[name], TABLES[name]) for name in _SHAPE_TABLES}
        for name in ("weights", "biases"):
            parts = [to_array(c) for c in proto.graph.initializer if c.name.startswith(name)]
            parts = [part.transpose(2, 3, 1, 0) if part.ndim == 4 else part for part in parts]
            tables[name] = np.concatenate([part.ravel() for part in parts])
        agent = TrainedAgent(info, stored_network(proto.graph.name, tables))
        fault = network_fault(agent.network, len(agent.senses.labels), agent.senses.role.actions)
        if not fault and _graph_of(agent) == proto.graph:
            return agent
    return None


def import_file(
    path: Path,
    game: str,
    senses: str | None,
    seconds: float,
    level: str | None = None,
    version: int | None = None,
) -> TrainedAgent | ModelAgent:
    """Makes an agent of a model, which is given `seconds` for a trial move on `level`."""
    data = read_bytes(path, MAX_BYTES)
    with naming(path):
        proto = parse(data)
        info, shapes = _header(proto)
        if info and (info.game, info.senses) != (game, senses or info.senses):
            cause = f"it was exported from an agent for {info.game} with `{info.senses}`"
            raise NeurocadeError(f"{cause}. Check --game and --senses.")
        if info and (own := _own_agent(proto, info, shapes)):
            return own
        refuse_unplayable(proto)
        model = open_model(ONNX, data)
        rows = senses_of_model(info.model_copy(update={"reads_rows": True})) if info else None
        if rows and model.takes(input_shape(rows)):
            fitted = rows
        else:
            fitted = fitting_senses(
                model, game, info.senses if info else senses or DEFAULT_SENSES, version
            )
        try:
            try_once(model, fitted, seconds, level)
        except NeurocadeError as error:
            if fitted.form.shows_level and model.input_shape[-1] is None:
                hint = f"If it is for a level of another size, add --set {game}.level=LEVEL."
                raise NeurocadeError(f"{error} {hint}") from error
            raise
        return ModelAgent(
            model_info(fitted, ONNX, "imported from ONNX"), ONNX, _without_notes(proto)
        )
