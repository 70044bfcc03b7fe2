"""`agents`, `express`, `import` and `export`: listing agents, and making their files."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import command_line, note, say, say_json, say_table
from neurocade.game.controller import RIVAL
from neurocade.game.core import file_kinds
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.core.files import is_device, write_atomically
from neurocade.game.core.paths import saves_folder


def _row(entry: dict[str, Any]) -> list[str]:
    traits = {
        "searches": entry["searches"],
        "yours": not entry["shipped"],
        "runs Python": entry["python_to_confirm"],
    }
    kind = ", ".join([entry["algorithm"], *(trait for trait, holds in traits.items() if holds)])
    return [entry["game"], entry["seat"], entry["name"], kind, entry["strength"]]


def agents(
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """List the shipped agents and your own."""
    from neurocade.ai.agents.registry import AgentRegistry
    from neurocade.ai.spec import all_roles

    options.read_config(config_file, assignments)
    listed, problems = [], {}
    for role in all_roles():
        for card in AgentRegistry().cards(role.game, role.seat):
            entry = {"game": role.game, "seat": role.seat} | asdict(card)
            if problem := entry.pop("problem"):
                problems[card.name] = problem
            else:
                listed.append(entry)
    for problem in problems.values():
        note(problem)
    if as_json:
        say_json(listed)
    else:
        say_table(("game", "seat", "agent", "kind", "strength"), map(_row, listed), labels=5)


NO_CPPN = "this agent has no CPPN. Name one that hyperneat trained."


def express(
    game: options.Game,
    agent: Annotated[str, Argument(metavar="AGENT", help="One that `hyperneat` trained.")],
    out: Annotated[Path, Option(metavar="FILE", help="A new .safetensors file.")],
    senses: Annotated[str, Option(metavar="S", help="`wide_grid` or `grid`.")] = "wide_grid",
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Rebuild a HyperNEAT agent for a grid of another size, with no training."""
    from neurocade.ai.agents.agent_file import SUFFIX, TrainedAgent, load_agent, save_agent
    from neurocade.ai.agents.cppn import paint
    from neurocade.ai.agents.registry import AgentRegistry, built_in_agents
    from neurocade.ai.spec import find_role, senses_of

    options.read_config(config_file, assignments)
    if out.suffix != SUFFIX:
        raise NeurocadeError(f"--out: an agent's file ends in {SUFFIX}.")
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another.")
    if agent in built_in_agents(find_role(game)):
        raise NeurocadeError(f"{agent}: {NO_CPPN}")
    name, path = AgentRegistry().find(game, agent)
    info = load_agent(path, game).info
    if info.cppn is None:
        raise NeurocadeError(f"{name}: {NO_CPPN}")
    offered = senses_of(find_role(game, info.seat))
    grids = {each.name: each.grid for each in offered.values() if each.grid}
    if senses not in grids:
        raise NeurocadeError(f"A CPPN cannot paint '{senses}'. Try: {', '.join(grids)}.")
    changes = {
        "senses": senses,
        "senses_version": offered[senses].version,
        "validation": None,  # it measured other weights
        "chosen_by": f"`express`, from {name} on {info.senses}",
    }
    painted = TrainedAgent(info.model_copy(update=changes), paint(info.cppn, grids[senses]))
    save_agent(out, painted)
    say(f"Painted {len(painted.network.weights):,} weights on {senses}, in {out}.")
    say(f"Compare them: {command_line('eval', game, agent, out)}")


def _destination(file: Path, name: str | None, out: Path | None) -> Path:
    from neurocade.ai.agents.agent_file import SUFFIX
    from neurocade.ai.agents.user_agents import NAME, checked_name, free_name

    if name is not None and out is not None:
        raise NeurocadeError("Give --name or --out, not both.")
    if out is None:
        try:
            name = checked_name(file.stem if name is None else name)
        except NeurocadeError as error:
            if name is not None:
                raise NeurocadeError(f"--name: {error}") from error
            is_fit = NAME.fullmatch(file.stem) and not is_device(file.stem)
            name = free_name(file.stem.casefold() if is_fit else "imported")
        out = saves_folder() / f"{name}{SUFFIX}"
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another name.")
    if out.suffix != SUFFIX:
        raise NeurocadeError(f"--out: end the agent's name in {SUFFIX}.")
    return out


def _is_level(file: Path, symbols: list[str] | None) -> bool:
    """Whether it is a level, as opposed to a model. A file that is neither is refused."""
    kind = file_kinds.kind_of(file)
    if kind not in (file_kinds.SB3_MODEL, file_kinds.ARCHIVE):
        file_kinds.refuse_other_kind(file, None)
    return bool(symbols) or (not kind and file.is_file() and file.suffix.lower() != ".zip")


def import_model(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A .onnx model, Stable-Baselines3's .zip, or a level.")
    ],
    game: Annotated[str, options.game_flag()],
    senses: Annotated[
        str | None,
        Option(metavar="S", help="As it was trained: moves (the default), basic, grid or board."),
    ] = None,
    senses_version: Annotated[
        int | None,
        Option(metavar="N", min=1, help="The environment's; else the oldest that fits the model."),
    ] = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="In the saves folder; else the file's.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="A new file to write.")] = None,
    symbols: Annotated[
        list[str] | None,
        Option("--symbol", metavar="X=MEANING", help="For a level, as in X=wall. May be repeated."),
    ] = None,
    pick: Annotated[
        str | None,
        Option(metavar="WHICH", help="One of a file's levels or layers, by number or name."),
    ] = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Turn another program's model into an agent, or its level into ours. No code is run."""
    if _is_level(file, symbols):
        from neurocade.cli.level_import import import_level

        options.read_config(config_file, assignments)
        import_level(file, game, symbols or [], pick, name, out)
        return
    from neurocade.ai.agents.agent_file import save_agent
    from neurocade.ai.agents.models import onnx_files
    from neurocade.ai.learners.sb3 import archive
    from neurocade.ai.plugins.source import PluginSettings
    from neurocade.game.spec import find_game

    config = options.read_config(config_file, assignments)
    limits = config.read("plugins", PluginSettings)
    level = config.read(game, find_game(game).settings).level
    out, senses = _destination(file, name, out), senses and senses.lower()
    if file.suffix.lower() == onnx_files.SUFFIX:
        agent = onnx_files.import_file(
            file, game, senses, limits.move_seconds, level, senses_version
        )
    else:
        agent = archive.import_model(
            file, game, senses or onnx_files.DEFAULT_SENSES, senses_version
        )
    save_agent(out, agent)
    say(f"Wrote {out}")
    if agent.info.seat == RIVAL:
        say(f"Play it:    {command_line('play', game, '--rival', out)}")
    else:
        say(f"Watch it:   {command_line('play', game, '--agent', out)}")
        say(f"Measure it: {command_line('eval', game, out)}")


def export(
    game: options.Game,
    agent: Annotated[str, Argument(metavar="AGENT", help="A dense or convolutional network.")],
    out: Annotated[Path, Option(metavar="FILE", help="A new .onnx file.")],
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Write an agent's network as an ONNX model."""
    from neurocade.ai.agents.agent_file import load_any_agent
    from neurocade.ai.agents.models import onnx_files
    from neurocade.ai.agents.registry import AgentRegistry

    options.read_config(config_file, assignments)
    if out.suffix.lower() != onnx_files.SUFFIX:
        raise NeurocadeError(f"--out: end the model's name in {onnx_files.SUFFIX}.")
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another.")
    name, path = AgentRegistry().find_network(game, agent)
    loaded = load_any_agent(path, game)
    with naming(name):
        contents = onnx_files.exported(loaded)
    write_atomically(out, contents)
    info = loaded.info
    say(f"Wrote {out}, on version {info.senses_version} of the `{info.senses}` senses.")
