"""`eval`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.results import CsvFile, finish
from neurocade.cli.terminal import say, say_json, say_table
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.errors import NeurocadeError

MAX_GAMES = 100_000


def _check_rival(game: str, rival: str, trial: str | None) -> None:
    from neurocade.game.difficulty import DIFFICULTIES
    from neurocade.game.pacman.state import GHOST_STYLES

    if trial is not None:
        raise NeurocadeError("A trial has no rival. Give --trial or --rival, not both.")
    if rival in DIFFICULTIES:
        raise NeurocadeError(f"'{rival}' is a difficulty. Write: --difficulty {rival}")
    if game == "pacman" and rival in GHOST_STYLES:
        raise NeurocadeError(f"'{rival}' is a ghost style. Write: --ghosts {rival}")


def evaluate(
    game: options.Game,
    agents: Annotated[
        list[str] | None,
        Argument(
            metavar="AGENT...", help="Names, files, folders of plug-ins, latest or untrained-ALGO."
        ),
    ] = None,
    rival: Annotated[
        str | None, Option("--rival", metavar="AGENT", help="The ghost team, or a second snake.")
    ] = None,
    difficulty: Annotated[
        str | None,
        Option(metavar="NAME", help="easy, medium or hard as the rival. A scripted player joins."),
    ] = None,
    games: Annotated[int, Option(metavar="K", min=1, max=MAX_GAMES, help="Games each.")] = 200,
    seed: Annotated[
        int, Option(metavar="N", min=0, max=options.MAX_SEED, help="The first game's seed.")
    ] = 0,
    trial: Annotated[
        str | None, Option(metavar="NAME", help="takeover, first-apples, handover or generated.")
    ] = None,
    within: Annotated[
        int | None, Option(metavar="STEPS", min=1, help="Also count the games won this quickly.")
    ] = None,
    record: Annotated[
        Path | None, Option(metavar="DIR", help="Save every game there, for `replay`.")
    ] = None,
    level: options.Level = None,
    size: options.Size = None,
    ghosts: options.Ghosts = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    csv_file: CsvFile = None,
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Measure agents on the same seeds, beside `random`."""
    from neurocade.ai.evaluation.challenge import Challenge
    from neurocade.ai.evaluation.contest import Contest
    from neurocade.ai.evaluation.forfeits import describe_failures
    from neurocade.ai.evaluation.measures import won_within
    from neurocade.ai.evaluation.participants import Roster, with_folders_opened, with_random
    from neurocade.ai.evaluation.scoreboard import run_trial
    from neurocade.ai.evaluation.trials import find_trial
    from neurocade.ai.workers import open_workers
    from neurocade.cli.terminal import progress_bar
    from neurocade.game.spec import course_from

    if not agents and difficulty is None:
        raise NeurocadeError(f"Name an AGENT to measure, such as: eval {game} neat")
    if difficulty is not None and (rival is not None or trial is not None):
        raise NeurocadeError(
            "--difficulty sets the rival and the game. Leave out --rival and --trial."
        )
    config = options.read_config(config_file, assignments)
    config = options.with_course(config, game, level, size, ghosts)
    course = course_from(config, game)
    chosen = find_trial(trial, config, course)
    if record and trial:
        raise NeurocadeError(
            "Only whole games can be recorded. Give --trial or --record, not both."
        )
    if rival is not None:
        _check_rival(game, rival, trial)
    with open_workers(workers, cluster) as pool, progress_bar("getting ready") as show:
        roster = Roster(config, course, pool)
        if difficulty is not None:
            chosen = Challenge(config, game, difficulty)
        if rival is not None:
            chosen = Contest(config, course, roster.find([rival], RIVAL)[0])
        chosen.record_in = record
        if within:
            chosen.measures.append(won_within(within))
        names = with_random(with_folders_opened(agents or ()))
        is_duel = chosen.rival is not None and game == "snake"
        participants = roster.find(names, RIVAL if is_duel else PLAYER)
        if isinstance(chosen, Challenge):
            participants.insert(0, chosen.yardstick)
        board = run_trial(
            chosen, participants, range(seed, seed + games), pool, lambda n: show(n, "playing")
        )
    if as_json:
        say_json(board.to_json())
    else:
        say(board.title())
        say()
        say_table(*board.measures_table(), labels=2)
        say()
        say_table(*board.ends_table(), labels=3)
    finish(describe_failures(board.failures()), csv_file, board.sheet())
