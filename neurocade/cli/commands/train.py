"""`train` and `plot`: the commands that make training runs and draw their curves."""

import math
import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import command_line, note, progress_bar, say, stop_request
from neurocade.game.agents import is_python
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.core.paths import runs_folder, saves_folder

if TYPE_CHECKING:
    from neurocade.ai.learners.neat.ini import NeatIni
    from neurocade.ai.learners.spec import LearnerSpec
    from neurocade.ai.training.run import Run
    from neurocade.ai.training.run_folder import Limits

ELSEWHERE = "Give another folder with --out."


def _named_folder(name: str) -> Path:
    from neurocade.ai.agents.user_agents import checked_name

    if os.path.dirname(name):
        raise NeurocadeError(f"--name: '{name}' is a path. Give it with --out.")
    # A run's own folder is judged by what it holds, with advice on resuming.
    replaces = name if os.path.isdir(runs_folder() / name) else ""
    with naming("--name"):
        return runs_folder() / checked_name(name, replaces)


def _claim_folder(stem: str) -> Path:
    """Make a new numbered folder at once, so that two runs that start together get one each."""
    numbers = count(1)
    while True:
        folder = runs_folder() / f"{stem}-{next(numbers)}"
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            if os.path.lexists(folder):
                continue
            cause = f"cannot be written ({error.strerror})"
            raise NeurocadeError(f"{folder}: {cause}. {ELSEWHERE}") from error
        return folder


def _start(folder: Path | None, stem: str, start: "Callable[[Path], Run]") -> "Run":
    """Start a run in the folder that the user gave, or else in a numbered one."""
    from neurocade.ai.agents.run_files import LOCK
    from neurocade.ai.training.run_folder import Unwritable, WouldOverwrite

    chosen = folder or _claim_folder(stem)
    try:
        return start(chosen)
    except NeurocadeError as error:
        if folder is None and not isinstance(error, WouldOverwrite):
            with suppress(OSError):
                (chosen / LOCK).unlink(missing_ok=True)
                chosen.rmdir()
        if isinstance(error, Unwritable):
            raise NeurocadeError(f"{error} {ELSEWHERE}") from error
        raise


def _require(algo: str, flag: str, takes: "Callable[[LearnerSpec], bool]") -> None:
    from neurocade.ai.learners.registry import LEARNERS, learner_spec

    if not takes(learner_spec(algo)):
        others = " or ".join(name for name, spec in LEARNERS.items() if takes(spec))
        raise NeurocadeError(f"{flag} is for --algo {others}.")


def _read_ini(path: Path, algo: str) -> "NeatIni":
    _require(algo, "--neat-config", lambda spec: spec.takes_neat_config)
    from neurocade.ai.learners.neat.ini import NeatIni

    return NeatIni(path)


def _resume(
    folder: Path,
    limits: "Limits | None",
    game: str | None,
    algo: str | None,
    python: str,
    rivals: list[str],
) -> "Run":
    from neurocade.ai.training.run import Run

    run = Run.resume(options.run_folder(folder), limits, python, rivals)
    record = run.record
    if game not in (None, record.game) or algo not in (None, record.algorithm):
        cause = f"this run trains {record.algorithm} on {record.game}"
        raise NeurocadeError(f"{folder}: {cause}. Give only --resume and limits.")
    if run.finished:
        note("This run has reached its limit. Limits are totals: give a higher one to go on.")
    return run


def _open_workers(algo: str, python: bool, count: int | None, cluster: str | None) -> Executor:
    from neurocade.ai.learners.registry import learner_spec
    from neurocade.ai.workers import open_workers

    if cluster is not None and not learner_spec(algo).has_generations:
        note(f"A cluster does not help {algo}, which learns step by step: it trains here.")
        cluster = None
    return open_workers(1 if python else count, cluster)  # Python gains nothing from threads


def _follow(run: "Run", pool: Executor, tensorboard: bool) -> None:
    from neurocade.ai.agents.registry import validated_strength
    from neurocade.cli.next_commands import next_commands

    game = run.record.game
    for line in run.notes:
        note(line)
    with stop_request() as stop:
        note(f"Training {run.record.algorithm} on {game} in {run.folder}. Ctrl-C saves and stops.")
        with progress_bar("getting ready") as show:
            run.on_long_step = show
            for line in run.speed_notes():
                note(line)
            for report in run.train(pool, stop, tensorboard):
                best = validated_strength(report.best)
                show(report.share_spent, f"{report.budget.steps:,} steps; best {best}")
    assert run.best
    budget, best = run.budget, validated_strength(run.best.info)
    generation = f", at generation {budget.generations:,}" if budget.generations else ""
    spent = f"{budget.steps:,} steps in {budget.seconds:,.0f} s{generation}"
    say(f"{'Finished' if run.finished else 'Stopped and saved'} after {spent}.")
    say(f"Best: {best or 'not measured, as there was no time for its validation games'}.")
    if run.best.info.agreement:
        say(str(run.best.info.agreement))
    if run.record.origin and not run.best.info.budget.steps:
        say(f"No checkpoint beat {run.record.origin} in validation, so `best` is still its copy.")
    for purpose, words in next_commands(run):
        say(f"{purpose + ':':<11} {command_line(*words)}")


def train(
    game: Annotated[str | None, options.GAME_ARGUMENT] = None,
    algo: Annotated[
        str | None, Option("--algo", metavar="ALGO", help="Such as neat, dqn or clone.")
    ] = None,
    from_agent: Annotated[
        str | None, Option("--from", metavar="AGENT", help="A trained agent to fine-tune.")
    ] = None,
    senses: Annotated[
        str | None,
        Option(metavar="S", help="moves, basic, grid, or a Python file that adds to moves."),
    ] = None,
    neat_config: Annotated[
        Path | None, Option(metavar="FILE", help="neat: a configuration of neat-python's.")
    ] = None,
    recordings: Annotated[
        Path | None, Option(metavar="DIR", help="clone: the games to imitate; else your own.")
    ] = None,
    seat: Annotated[
        Seat | None, Option(help="`rival` trains a ghost team, or a snake for duels.")
    ] = None,
    rivals: Annotated[
        list[str] | None,
        Option("--rival", metavar="AGENT", help="The opponent in the other seat. May be repeated."),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", min=0, max=options.MAX_SEED, help="0 by default.")
    ] = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Of the run, in the saves folder.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="A new folder for the run.")] = None,
    resume: Annotated[Path | None, Option(metavar="DIR", help="A run to carry on.")] = None,
    minutes: Annotated[float | None, Option(metavar="M", help="3 if no limit is given.")] = None,
    steps: Annotated[int | None, Option(metavar="N", min=1, help="A limit on moves.")] = None,
    episodes: Annotated[int | None, Option(metavar="N", min=1, help="A limit on games.")] = None,
    generations: Annotated[int | None, Option(metavar="N", min=1, help="A limit for NEAT.")] = None,
    tensorboard: Annotated[
        bool, Option("--tensorboard", help="Also log for TensorBoard, in the run's folder.")
    ] = False,
    level: options.Level = None,
    size: options.Size = None,
    ghosts: options.Ghosts = None,
    mode: options.Mode = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    device: Annotated[
        Literal["auto", "cpu", "cuda"],
        Option(help="Where cnn learns. auto takes a GPU if there is one."),
    ] = "auto",
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Train an agent, until the first limit is reached."""
    from neurocade.ai.spec import find_role
    from neurocade.ai.training.curves import require_tensorboard
    from neurocade.ai.training.fine_tuning import algorithm_from, find_origin
    from neurocade.ai.training.learner import device_for, find_learner
    from neurocade.ai.training.rivals import seat_against
    from neurocade.ai.training.run import Run
    from neurocade.ai.training.run_folder import Limits
    from neurocade.ai.training.run_settings import default_limits

    if tensorboard:
        require_tensorboard()
    if minutes is not None and not 0 < minutes < math.inf:
        raise NeurocadeError(f"--minutes cannot be {minutes:g}. Give a number above 0.")
    given = Limits(minutes=minutes, steps=steps, episodes=episodes, generations=generations)
    limits = None if given == Limits() else given
    if resume is not None:
        python = senses if senses and is_python(senses) else None
        fixed: list[object] = [seat, seed, name, out, level, size, ghosts, mode, config_file]
        fixed += [assignments, from_agent, neat_config, recordings]
        if (senses is not None and not python) or any(flag is not None for flag in fixed):
            raise NeurocadeError("A run keeps its settings. With --resume, give only new limits.")
        run = _resume(resume, limits, game, algo, python or "", rivals or [])
        run.device = device_for(run.record.algorithm, device)
        with _open_workers(run.record.algorithm, bool(python), workers, cluster) as pool:
            _follow(run, pool, tensorboard)
        return
    origin = None
    if game is not None and seat_against(game, PLAYER, rivals or []) == RIVAL:
        seat = RIVAL
    if game is not None and from_agent is not None:
        origin = find_origin(game, from_agent, seat or PLAYER)
        algo, seat = algorithm_from(origin, (algo or "").lower()), seat or origin.agent.info.seat
    if game is None or algo is None:
        example = command_line("train", game or "snake", "--algo", algo or "neat")
        raise NeurocadeError(f"Name a game and an algorithm, as in: {example}")
    if name is not None and out is not None:
        raise NeurocadeError("Give --name or --out, not both.")
    config = options.read_config(config_file, assignments)
    config = options.with_course(config, game, level, size, ghosts, mode)
    if level or size:
        config = config.updated({"curriculum.one_level": True}, "--level")
    folder = out if name is None else _named_folder(name)
    algo, senses = algo.lower(), senses or ""
    chosen_device = device_for(algo, device)
    if recordings is not None:
        _require(algo, "--recordings", lambda spec: spec.imitates)
        config = config.updated({f"{algo}.recordings": os.path.abspath(recordings)}, "--recordings")
    if ini := neat_config and _read_ini(neat_config, algo):
        config, seed = ini.laid_under(config), ini.seed if seed is None else seed
    # The workers come first, so that a cluster that cannot be reached leaves no run behind.
    with _open_workers(algo, is_python(senses), workers, cluster) as pool:
        find_learner(algo)
        seat, limits = seat or PLAYER, limits or default_limits(algo)
        recipe = config, game, algo, seed or 0, limits, senses, seat, origin, rivals or []
        stem = f"{find_role(game, seat).name}-{algo}"
        run = _start(folder, stem, lambda chosen: Run.start(chosen, *recipe))
        run.device = chosen_device
        run.notes += ini.overridden(len(run.senses.labels), run.record.seed) if ini else ()
        _follow(run, pool, tensorboard)


def plot(
    runs: Annotated[list[Path], Argument(metavar="DIR...", help="Runs, by folder or by name.")],
    metric: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Of metrics.csv. May be repeated.")
    ] = None,
    against: Annotated[str, Option(metavar="COLUMN", help="For the x axis.")] = "steps",
    out: Annotated[Path | None, Option(metavar="FILE", help="A .png, .svg or .pdf.")] = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Draw the learning curves of one run or several."""
    from neurocade.ai.training.curves import plot_runs

    options.read_config(config_file, assignments)
    folders = [options.run_folder(run) for run in runs]
    out = out or (folders[0] if len(folders) == 1 else saves_folder()) / "curves.png"
    plot_runs(folders, list(dict.fromkeys(metric or ())), against, out)
    say(f"Wrote {out}")
