"""An agent from the zip that Stable-Baselines3 saves. Nothing in it is run.

Only its JSON is read, without the pickled values, and its weights, with `weights_only`.
"""

import base64
import io
import json
import pickletools
import re
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.agent_file import Budget, TrainedAgent
from neurocade.ai.agents.models.fitting import input_shape, model_info
from neurocade.ai.agents.networks import MAX_WEIGHTS, Network, network_fault
from neurocade.ai.agents.networks.policy import MaskedPolicy, Policy
from neurocade.ai.extras import needs
from neurocade.ai.learners.sb3 import PPO, STARTER
from neurocade.ai.sensing import Form
from neurocade.ai.spec import (
    Senses,
    find_observation,
    find_role,
    find_senses,
    observations_of,
    roles_of,
    senses_of,
)
from neurocade.game.controller import PLAYER
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes
from neurocade.game.core.records import Array

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES, MAX_WEIGHTS_BYTES, MAX_DATA_BYTES = 128 * MEGABYTE, 48 * MEGABYTE, 16 * MEGABYTE
DATA, WEIGHTS = "data", "policy.pth"
_ACTIVATIONS = {
    "<class 'torch.nn.modules.activation.ReLU'>": "relu",
    "<class 'torch.nn.modules.activation.Tanh'>": "tanh",
}
NORMALISED = (
    "it was trained on observations that VecNormalize or the like had scaled, and the zip does not"
    ' hold the scaling. Export both together as ONNX: see "With VecNormalize" in docs/networks.md.'
)
AS_ONNX = "Export it as ONNX: see docs/networks.md."
_FLATTEN = "<class 'stable_baselines3.common.torch_layers.FlattenExtractor'>"


class _Kind(NamedTuple):
    """An algorithm whose models can be imported, and how its file names things."""

    algorithm: str
    module: str  # of its policy's class
    marks: set[str]  # which of _MARKS it saves
    activation: str  # unless `policy_kwargs` names another
    layers: str  # the names of those that choose the move, as a pattern
    others: str  # and of the rest
    shows_normalising: bool = False  # only `VecNormalize` makes it save `_last_original_obs`
    network: type[Policy] = Policy


_MARKS = {"target_update_interval", "clip_range", "target_kl"}  # settings that tell kinds apart
_DQN = _Kind(
    "dqn",
    "stable_baselines3.dqn.policies",
    {"target_update_interval"},
    "relu",
    r"q_net\.q_net\.\d+",
    r"q_net_target\.q_net\.\d+",
)
_PPO = _Kind(
    "ppo",
    "stable_baselines3.common.policies",
    {"clip_range", "target_kl"},
    "tanh",
    r"mlp_extractor\.policy_net\.\d+|action_net",
    r"mlp_extractor\.value_net\.\d+|value_net",
    shows_normalising=True,
)
_KINDS = (
    _DQN,
    _PPO,
    _PPO._replace(algorithm="a2c", marks=set()),
    _PPO._replace(module="sb3_contrib.common.maskable.policies", network=MaskedPolicy),
)


def _member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    """Reads a member, which may lie in a folder if the zip was unpacked and packed again."""
    (found,) = (each for each in archive.infolist() if PurePosixPath(each.filename).name == name)
    _check_size(found.file_size, limit)
    with archive.open(found) as member:
        return member.read(limit)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise NeurocadeError(f"a part of it unpacks to more than {limit // MEGABYTE} MB.")


def _tensors(weights: bytes) -> dict[str, Any]:
    import torch

    with zipfile.ZipFile(io.BytesIO(weights)) as inner:
        _check_size(sum(each.file_size for each in inner.infolist()), MAX_WEIGHTS_BYTES)
    with warnings.catch_warnings(action="ignore"):
        return dict(torch.load(io.BytesIO(weights), map_location="cpu", weights_only=True))


def _kind(data: dict[str, Any]) -> _Kind:
    for kind in _KINDS:
        if (kind.module, kind.marks) == (data["policy_class"]["__module__"], _MARKS & data.keys()):
            return kind
    raise NeurocadeError(f"only DQN, PPO, MaskablePPO and A2C can be imported. {AS_ONNX}")


def _network(kind: _Kind, options: dict[str, Any], tensors: dict[str, Any]) -> Network:
    if options.get("features_extractor_class", _FLATTEN) != _FLATTEN or not all(
        re.fullmatch(rf"({kind.layers}|{kind.others})\.(weight|bias)", name) for name in tensors
    ):
        raise NeurocadeError(f"only a plain MlpPolicy can be imported from a zip. {AS_ONNX}")
    is_named = "activation_fn" in options
    activation = _ACTIVATIONS.get(options["activation_fn"]) if is_named else kind.activation
    if activation is None:
        raise NeurocadeError(f"only ReLU and Tanh can be its activation_fn. {AS_ONNX}")
    layers = dict.fromkeys(name.rpartition(".")[0] for name in tensors)
    pairs = [
        (tensors[f"{layer}.weight"], tensors[f"{layer}.bias"])
        for layer in layers
        if re.fullmatch(kind.layers, layer)
    ]
    if sum(weight.numel() + bias.numel() for weight, bias in pairs) > MAX_WEIGHTS:
        raise NeurocadeError(f"it has more than {MAX_WEIGHTS:,} weights.")
    arrays = [(w.float().numpy(force=True), b.float().numpy(force=True)) for w, b in pairs]
    return kind.network.from_layers(arrays, activation)


def _observed(senses: Senses) -> Senses:
    """What the environment shows under the name and the version of a network's senses."""
    return find_observation(senses.role, senses.name, senses.version)


def _inputs(senses: Senses) -> int | None:
    return input_shape(_observed(senses))[0]


def _fitted(offered: list[Senses], network: Network) -> Senses:
    """The model's width gives away which version it saw, and whether it had a rival in a duel."""
    inputs, actions = network.widths[0], network.widths[-1]
    senses = offered[0]
    for each in offered:
        if (inputs, actions) == (_inputs(each), each.role.actions):
            if fault := network_fault(network, len(each.labels)):
                raise NeurocadeError(f"{fault}.")
            return each
    raise NeurocadeError(
        f"it has {inputs} inputs and {actions} actions, but {senses.game} with `{senses.name}` has "
        f"{_inputs(senses)} and {senses.role.actions}. Check --game and --senses."
    )


def _last_observation(data: dict[str, Any]) -> Array | None:
    """Reads the longest run of bytes in its pickle, which is only taken apart, as numbers."""
    with suppress(ValueError, KeyError, TypeError):
        parts = pickletools.genops(base64.b64decode(data["_last_obs"][":serialized:"]))
        runs = (part for _, part, _ in parts if isinstance(part, bytes | bytearray))
        return np.frombuffer(max(runs, key=len), np.dtype(data["observation_space"]["dtype"]))
    return None


def _was_normalised(kind: _Kind, data: dict[str, Any], form: Form) -> bool:
    """Whether its last observation lies outside our range, as a normalised one nearly always does.

    So a `VecNormalize` that scaled only the rewards passes. A model that was loaded and saved
    again has no last observation, and any sign of normalising then counts.
    """
    last = _last_observation(data)
    if last is not None:
        return bool(last.min() < form.lowest or last.max() > form.highest)
    is_unbounded = "inf" in str(data["observation_space"].get("high"))
    return is_unbounded or (kind.shows_normalising and data.get("_last_original_obs") is not None)


def _read(contents: bytes, offered: list[Senses]) -> TrainedAgent:
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        data = json.loads(_member(archive, DATA, MAX_DATA_BYTES))
        kind = _kind(data)
        tensors = _tensors(_member(archive, WEIGHTS, MAX_WEIGHTS_BYTES))
    network = _network(kind, data["policy_kwargs"], tensors)
    senses = _fitted(offered, network)
    if _was_normalised(kind, data, _observed(senses).form):
        raise NeurocadeError(NORMALISED)
    info = model_info(senses, kind.algorithm, "imported from Stable-Baselines3")
    own = {"budget": Budget(steps=data["num_timesteps"]), "reads_rows": False}
    return TrainedAgent(info.model_copy(update=own), network)


def _candidates(game: str, name: str, version: int | None) -> list[Senses]:
    """The senses that a model may have learned on: the player's first, and the oldest first."""
    roles = [
        role for role in roles_of(game) if role.trains_in == PLAYER and name in senses_of(role)
    ]
    seen = [each for role in roles for each in observations_of(role) if each.name == name]
    if version is not None:
        seen = [find_observation(role, name, version) for role in roles]
    return [find_senses(game, name, each.seat, each.version) for each in seen]


def import_model(path: Path, game: str, senses: str, version: int | None = None) -> TrainedAgent:
    known = senses_of(find_role(game))
    offered = [name for name in (*PPO.senses, *STARTER.senses) if name in known]
    if senses not in offered:
        hint = f"Try: {', '.join(offered)}. Any other senses go through ONNX."
        raise NeurocadeError(f"--senses: no {game} zip on '{senses}' can be imported. {hint}")
    contents = read_bytes(path, MAX_FILE_BYTES)
    try:
        return _read(contents, _candidates(game, senses, version))
    except NeurocadeError as error:
        raise NeurocadeError(f"{path}: {error}") from error
    except ImportError as error:
        raise NeurocadeError(f"Importing {needs('torch')}") from error
    except Exception as error:  # zipfile and torch raise nearly every kind for a damaged file
        raise NeurocadeError(f"{path}: not a Stable-Baselines3 model, or a damaged one.") from error
