"""An agent from the zip that Stable-Baselines3 saves. Nothing in it is run.

Only its JSON is read, without the pickled values, and its weights, with `weights_only`.
"""

import io
import json
import re
import warnings
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from neurocade.ai.agents.agent_file import Agent, AgentInfo, Budget
from neurocade.ai.agents.networks import MAX_WEIGHTS, Network, network_fault, policy_network
from neurocade.ai.environments.envs import GameBatch
from neurocade.ai.extras import needs
from neurocade.ai.learners.sb3 import PPO, SENSES_VERSION, STARTER
from neurocade.ai.spec import Senses, find_role, find_senses, roles_of, senses_of
from neurocade.game.controller import RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes
from neurocade.game.spec import find_game

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES, MAX_WEIGHTS_BYTES, MAX_DATA_BYTES = 128 * MEGABYTE, 48 * MEGABYTE, 16 * MEGABYTE
DATA, WEIGHTS = "data", "policy.pth"
_ACTIVATIONS = {
    "<class 'torch.nn.modules.activation.ReLU'>": "relu",
    "<class 'torch.nn.modules.activation.Tanh'>": "tanh",
}
_FLATTEN = "<class 'stable_baselines3.common.torch_layers.FlattenExtractor'>"


class _Kind(NamedTuple):
    """An algorithm whose models can be imported, and how its file names things."""

    algorithm: str
    mark: str  # a setting that only this algorithm saves
    activation: str  # unless `policy_kwargs` names another
    layers: str  # the names of those that choose the move, as a pattern
    others: str  # and of the rest
    shows_normalising: bool = False  # its file tells whether `VecNormalize` was used


_KINDS = {  # by the module of the policy's class
    "stable_baselines3.dqn.policies": _Kind(
        "dqn", "target_update_interval", "relu", r"q_net\.q_net\.\d+", r"q_net_target\.q_net\.\d+"
    ),
    "stable_baselines3.common.policies": _Kind(
        "ppo",
        "clip_range",
        "tanh",
        r"mlp_extractor\.policy_net\.\d+|action_net",
        r"mlp_extractor\.value_net\.\d+|value_net",
        shows_normalising=True,
    ),
}


class Imported(NamedTuple):
    """An agent that was made from a model."""

    agent: Agent
    was_normalised: bool  # PPO's file shows that `VecNormalize` was used, but not for what


def _member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    """It may lie in a folder, if the file was unpacked and packed again."""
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
    kind = _KINDS.get(data["policy_class"]["__module__"])
    if kind is None or kind.mark not in data:
        raise NeurocadeError("only DQN and PPO with the standard MlpPolicy can be imported.")
    return kind


def _network(kind: _Kind, options: dict[str, Any], tensors: dict[str, Any]) -> Network:
    if options.get("features_extractor_class", _FLATTEN) != _FLATTEN or not all(
        re.fullmatch(rf"({kind.layers}|{kind.others})\.(weight|bias)", name) for name in tensors
    ):
        raise NeurocadeError("only a plain MlpPolicy with discrete actions can be imported.")
    is_named = "activation_fn" in options
    activation = _ACTIVATIONS.get(options["activation_fn"]) if is_named else kind.activation
    if activation is None:
        raise NeurocadeError("only ReLU and Tanh can be imported as its activation_fn.")
    layers = dict.fromkeys(name.rpartition(".")[0] for name in tensors)
    pairs = [
        (tensors[f"{layer}.weight"], tensors[f"{layer}.bias"])
        for layer in layers
        if re.fullmatch(kind.layers, layer)
    ]
    if sum(weight.numel() + bias.numel() for weight, bias in pairs) > MAX_WEIGHTS:
        raise NeurocadeError(f"it has more than {MAX_WEIGHTS:,} weights.")
    arrays = [(w.float().numpy(force=True), b.float().numpy(force=True)) for w, b in pairs]
    return policy_network(arrays, activation)


def _inputs(senses: Senses) -> int:
    """The width of the environment's observation."""
    if senses.seat == RIVAL:
        return senses.role.actions * len(senses.labels)
    (width,) = GameBatch(senses.game, senses=senses.name).single_observation_space.shape or ()
    return width


def _fitted(senses: Senses, network: Network) -> Senses:
    """A model that had a rival in a duel saw that seat's senses, which its width gives away."""
    inputs, actions = network.widths[0], network.widths[-1]
    duels = [senses_of(role) for role in roles_of(senses.game) if role.has_self_play]
    for each in (senses, *(offered[senses.name] for offered in duels if senses.name in offered)):
        if (inputs, actions) == (_inputs(each), each.role.actions):
            if fault := network_fault(network, len(each.labels)):
                raise NeurocadeError(f"{fault}.")
            return each
    raise NeurocadeError(
        f"it has {inputs} inputs and {actions} actions, but {senses.game} with `{senses.name}` has "
        f"{_inputs(senses)} and {senses.role.actions}. Check --game and --senses."
    )


def _read(contents: bytes, senses: Senses) -> Imported:
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        data = json.loads(_member(archive, DATA, MAX_DATA_BYTES))
        kind = _kind(data)
        tensors = _tensors(_member(archive, WEIGHTS, MAX_WEIGHTS_BYTES))
    network = _network(kind, data["policy_kwargs"], tensors)
    senses = _fitted(senses, network)
    info = AgentInfo.model_validate(
        {
            "game": senses.game,
            "seat": senses.seat,
            "algorithm": kind.algorithm,
            "senses": senses.name,
            "senses_version": senses.version,
            "rules_version": find_game(senses.game).rules_version,
            "budget": Budget(steps=data["num_timesteps"]),
            "chosen_by": "imported from Stable-Baselines3",
        }
    )
    was_normalised = kind.shows_normalising and data.get("_last_original_obs") is not None
    return Imported(Agent(info, network), was_normalised)


def import_model(path: Path, game: str, senses: str) -> Imported:
    known = senses_of(find_role(game))
    offered = [name for name in (*PPO.senses, *STARTER.senses) if name in known]
    if senses not in offered:
        cure = f"Try: {', '.join(offered)}."
        raise NeurocadeError(f"--senses: no {game} model on '{senses}' can be imported. {cure}")
    contents = read_bytes(path, MAX_FILE_BYTES)
    try:
        return _read(contents, find_senses(game, senses, version=SENSES_VERSION))
    except NeurocadeError as error:
        raise NeurocadeError(f"{path}: {error}") from error
    except ImportError as error:
        raise NeurocadeError(f"Importing {needs('torch')}") from error
    except Exception as error:  # zipfile and torch raise nearly every kind for a damaged file
        raise NeurocadeError(f"{path}: not a Stable-Baselines3 model, or a damaged one.") from error
