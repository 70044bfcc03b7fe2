"""strengths.json gives the figures in the list of agents. They must be those of today's files."""

import hashlib
import json

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.registry import built_in_agents
from neurocade.ai.spec import all_roles
from neurocade.game.controller import RIVAL
from neurocade.game.core.paths import BUNDLED

HOW = """
To write an entry of saves/bundled/strengths.json, run `neurocade eval GAME NAME --json` (with
`--games 30` for a searcher; a ghost team is the `--rival` of its `opponent`, and a duellist has its
`opponent` as `--rival`). Copy the games and the means of progress, score and won. If the agent has
a file, add that file's "sha256". Keep each role's strongest first.
"""
each_role = pytest.mark.parametrize("role", all_roles(), ids=lambda role: role.name)


def entries(role):
    return json.loads((BUNDLED / "strengths.json").read_text(encoding="utf-8"))["roles"][role.name]


def files(role):
    paths = sorted((BUNDLED / role.game).glob("*.safetensors"))
    return {path.stem: path for path in paths if load_agent(path).info.seat == role.seat}


@each_role
def test_the_shipped_agents_are_listed_and_no_others(role):
    shipped = {*files(role), *built_in_agents(role)}
    optional = {"random"} if role.seat == RIVAL else set()
    assert entries(role).keys() - optional == shipped - optional, HOW


@each_role
def test_each_entry_is_of_the_file_that_is_shipped(role):
    for name, path in files(role).items():
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        message = f"{path.name} is not the file that was measured. Its sha256 is {digest}.{HOW}"
        assert entries(role).get(name, {}).get("sha256") == digest, message
