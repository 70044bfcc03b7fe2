"""What `check` and `levels` say about a file, which they read as the game would."""

import ast
import os
from difflib import get_close_matches
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from neurocade.ai.agents.agent_file import SUFFIX, load_any_agent
from neurocade.ai.agents.value_search import SearchSettings
from neurocade.ai.environments.task import weights_for
from neurocade.ai.evaluation.trial import read_trial_settings
from neurocade.ai.learners.registry import LEARNERS, training_command
from neurocade.ai.plugins.source import PluginSettings, read_source
from neurocade.ai.plugins.tracebacks import from_exception
from neurocade.ai.spec import all_roles, find_senses, senses_of
from neurocade.ai.study.plan import is_study, read_study
from neurocade.ai.thinking.spec import ThinkSettings
from neurocade.ai.training.learner import SensesSettings, find_learner, make_learner, senses_for
from neurocade.ai.training.run_settings import SelfPlaySettings
from neurocade.ai.training.styles import read_styles
from neurocade.ai.training.validation import Validation
from neurocade.game.agents import is_python
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import Config, default_config, load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.file_kinds import refuse_other_kind
from neurocade.game.core.python_text import parse_python
from neurocade.game.difficulty import difficulties_of, read_difficulty
from neurocade.game.games import GAMES
from neurocade.game.levels import read_level_file
from neurocade.game.recording import file as recordings
from neurocade.game.spec import course_from, find_game

Facts = dict[str, Any]
BATTLESNAKE_SETTINGS = "neurocade.ai.snake.battlesnake.address:BattlesnakeSettings"


def level_facts(game: str, path: Path) -> Facts:
    return {"game": game, **find_game(game).level_facts(read_level_file(path), str(path))}


def _game_of(path: Path) -> str:
    """The game whose name the level's folder has, or else the first game."""
    folder = Path(os.path.abspath(path)).parent.name
    return folder if folder in GAMES else next(iter(GAMES))


def _differences(config: Config) -> dict[str, Any]:
    """The settings that differ from the defaults. A copy of config.yaml has none."""
    defaults = default_config()
    return {key: value for key, value in config.changes().items() if value != defaults.value(key)}


def _check_senses(config: Config, source: str) -> None:
    """A sense that is switched off may be that of any role, as a file may be meant for one."""
    parts = [
        name for role in all_roles() for each in senses_of(role).values() for name in each.parts
    ]
    for name in config.read("senses", SensesSettings).without:
        if name not in parts:
            close = ", ".join(get_close_matches(name, set(parts), 1) or dict.fromkeys(parts))
            raise NeurocadeError(
                f"{source}: senses.without: no sense is named '{name}'. Try: {close}."
            )


def _check_training(differences: dict[str, Any], source: str) -> list[str]:
    """Checks the lessons and the learners. Returns why any learner's settings cannot be checked.

    They are tried with the games' own settings and all senses. Else a mode that only one snake
    can play would be refused for the sake of duels, which the user may never train.
    """
    own = {k: v for k, v in differences.items() if k.partition(".")[0] not in (*GAMES, "senses")}
    config, unchecked = default_config().updated(own, source), []
    sections = {key.partition(".")[0] for key in own}
    for role in all_roles():
        Validation(config, find_senses(role.game, seat=role.seat))
    for algorithm in sorted(sections & LEARNERS.keys()):
        try:
            find_learner(algorithm)
        except NeurocadeError as error:
            unchecked.append(f"The `{algorithm}` section. {error}")
            continue
        for role in all_roles():
            if LEARNERS[algorithm].learns(role.name):
                make_learner(algorithm, config, senses_for(algorithm, role.game, role.seat), 0)
    return unchecked


def _config_facts(path: Path) -> Facts:
    config = load_config(path)
    differences = _differences(config)
    for game in GAMES:
        course_from(config, game)
        for seat in (PLAYER, RIVAL):
            for name in difficulties_of(config, game, seat):
                read_difficulty(config, game, name, seat)
    for role in all_roles():
        for preset in config.tree["reward_presets"].get(role.name, ()):
            weights_for(config, role, preset)
        read_styles(config, role)
    _check_senses(config, str(path))
    config.read("self_play", SelfPlaySettings)
    read_trial_settings(config)
    config.read("plugins", PluginSettings)
    config.read("think", ThinkSettings)
    config.read("search", SearchSettings)
    config.read("battlesnake", resolve_name(BATTLESNAKE_SETTINGS))
    if any(key.startswith("window.") for key in config.sources):
        from neurocade.game.ui.system.storage import WindowSettings

        config.read("window", WindowSettings)
    unchecked = _check_training(differences, str(path))  # last, as it may have to compile
    facts = {"kind": "config", "settings": config.changes()}
    return facts | ({"unchecked": unchecked} if unchecked else {})


def _study_facts(path: Path, config: Config) -> Facts:
    study = read_study(path, config)
    arms = [
        {"game": arm.game, "learner": arm.name, "budget": arm.limits.model_dump(exclude_none=True)}
        for arm in study.arms
    ]
    counts = {"runs": study.runs, "seeds": study.seeds, "test_games": study.test_games}
    settings = study.config.changes()
    return {"kind": "study", "title": study.title, **counts, "arms": arms, "settings": settings}


def _python_facts(path: Path) -> Facts:
    """Lists what a Python file defines. It is parsed, and not run."""
    source = read_source(str(path))
    try:
        compile(source.text, source.path, "exec", dont_inherit=True)
        parts = parse_python(source.text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise from_exception(source, error) from error
    names = [part.name for part in parts if isinstance(part, ast.FunctionDef | ast.ClassDef)]
    return {"kind": "python", "defines": names}


def _recording_facts(path: Path, game: str | None) -> Facts:
    """Describe a recording. Its moves are played again, so the score is proven."""
    recording = recordings.load_recording(path)
    summary = recording.summary
    if game not in (None, summary.game):
        raise NeurocadeError(f"{path} is a recording of {summary.game}, not of {game}.")
    recording.timeline()
    return {
        "kind": "recording",
        "game": summary.game,
        **summary.settings.model_dump(),
        **summary.model_dump(mode="json", include={"rules_version", "seed", "rewound", "made"}),
        **summary.outcome.model_dump(),
        "players": [name or "a person" for name in summary.players],
        "rivals": [name or "a person" for name in summary.rivals],
    }


def file_facts(path: Path, game: str | None, config: Config) -> Facts:
    """Describe a file by the kind that its suffix tells. An unknown one is a level's."""
    refuse_other_kind(path, None)
    suffix = path.suffix.lower()
    if suffix in (SUFFIX, ".onnx"):
        info = load_any_agent(path, game).info
        return info.model_dump(exclude={"settings"}) | {"command": training_command(info)}
    if suffix == recordings.SUFFIX:
        return _recording_facts(path, game)
    if is_python(path.name):
        return _python_facts(path)
    if suffix in (".yaml", ".yml"):
        return _study_facts(path, config) if is_study(path) else _config_facts(path)
    game = game or _game_of(path)
    facts = {"kind": "level"} | level_facts(game, path)
    remarks = find_game(game).level_remarks(read_level_file(path)) if path.is_file() else []
    return facts | ({"remark": " ".join(remarks)} if remarks else {})
