"""`eval`, `tournament` and `compare`: the commands that measure agents and learners."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, CallbackParam, Exit, Option

from neurocade.cli import options
from neurocade.cli.terminal import note, progress_bar, say, say_json, say_table, stop_request
from neurocade.game.controller import RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.outputs import Output
from neurocade.game.core.paths import STUDIES, saves_folder

if TYPE_CHECKING:
    from neurocade.ai.evaluation.roster import Roster
    from neurocade.ai.evaluation.scoreboard import Scoreboard
    from neurocade.ai.evaluation.tournament import Tournament

MAX_GAMES = 100_000
FORFEITED = 2  # the exit status


def _checked_csv(flag: CallbackParam, path: Path | None) -> Path | None:
    """Require a .csv, or a `--csv` with no name would swallow a plug-in as its file."""
    if path is not None and path.suffix.lower() != ".csv":
        raise NeurocadeError(
            f"{flag.opts[0]} {path}: give a file that ends in .csv, such as marks.csv."
        )
    return path


CsvFile = Annotated[
    Path | None,
    Option("--csv", metavar="FILE", callback=_checked_csv, help="Also write a row an agent."),
]
GamesCsvFile = Annotated[
    Path | None,
    Option("--games-csv", metavar="FILE", callback=_checked_csv, help="Also write a row a game."),
]
FirstSeed = Annotated[
    int, Option(metavar="N", min=0, max=options.MAX_SEED, help="The first game's seed.")
]


class _Spreadsheets:
    """The files that --csv and --games-csv name. A bad place is refused before any game."""

    def __init__(self, kind: Output, csv_file: Path | None, games_file: Path | None) -> None:
        from neurocade.ai.evaluation.spreadsheets import GAMES

        if csv_file and games_file and csv_file.resolve() == games_file.resolve():
            raise NeurocadeError("--csv and --games-csv name the same file. Give each its own.")
        if csv_file:
            kind.require_place(csv_file)
        if games_file:
            GAMES.require_place(games_file)
        self._kind, self._csv_file, self._games_file = kind, csv_file, games_file

    def write(self, results: "Scoreboard | Tournament") -> None:
        from neurocade.ai.evaluation.spreadsheets import GAMES, write_table

        if self._csv_file:
            write_table(self._kind, self._csv_file, results.csv_rows())
        if self._games_file:
            write_table(GAMES, self._games_file, results.game_rows())


def _report(results: "Scoreboard | Tournament", as_json: bool, sheets: _Spreadsheets) -> None:
    """Print the results and the forfeits, write the CSV files, and set the exit status."""
    from neurocade.ai.evaluation.scoreboard import describe_failures

    if as_json:
        say_json(results.to_json())
    else:
        say(results.title())
        for table in results.tables():
            say()
            say_table(*table)
    for line in describe_failures(results.failures()):
        note(line)
    sheets.write(results)
    if results.failures():
        raise Exit(FORFEITED)


def _check_rival(game: str, rival: str, trial: str | None) -> None:
    from neurocade.ai.evaluation.spec import find_evaluation

    if trial is not None:
        raise NeurocadeError("A trial has no rival. Give --trial or --rival, not both.")
    if (styles := find_evaluation(game).styles) and rival in styles.names:
        raise NeurocadeError(f"'{rival}' is a {styles.noun}. Write: --{styles.option} {rival}")


def _read_roster(agents: list[str]) -> "Roster":
    """Opens the folders, and names whatever the user may have meant to measure but will not."""
    from neurocade.ai.agents.registry import hidden_by
    from neurocade.ai.evaluation.roster import Roster

    for agent in agents:
        for own in hidden_by(agent):
            note(f"'{agent}' is a reserved name. For your own agent, write: {own}")
    roster = Roster(agents)
    if roster.left_out:
        note(f"Left out, as helpers or data: {', '.join(roster.left_out)}")
    return roster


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
        Option(metavar="NAME", help="A rival from novice to master. A scripted player joins."),
    ] = None,
    games: Annotated[int, Option(metavar="K", min=1, max=MAX_GAMES, help="Games each.")] = 200,
    seed: FirstSeed = 0,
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
    mode: options.Mode = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    csv_file: CsvFile = None,
    games_file: GamesCsvFile = None,
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Measure agents on the same seeds, beside `random`."""
    from neurocade.ai.evaluation.measures import won_within
    from neurocade.ai.evaluation.participants import load_participants
    from neurocade.ai.evaluation.scoreboard import run_trial
    from neurocade.ai.evaluation.spreadsheets import MARKS
    from neurocade.ai.evaluation.trial import DifficultyTrial, RivalTrial, find_trial
    from neurocade.ai.workers import open_workers
    from neurocade.game.difficulty import DIFFICULTIES
    from neurocade.game.spec import course_from

    if not agents and difficulty is None:
        raise NeurocadeError(f"Name an AGENT to measure, such as: eval {game} neat")
    if difficulty is not None and (rival is not None or trial is not None):
        hint = "Leave out --rival and --trial."
        raise NeurocadeError(f"--difficulty sets the rival and the game. {hint}")
    config = options.read_config(config_file, assignments)
    config = options.with_course(config, game, level, size, ghosts, mode)
    course, seeds = course_from(config, game), range(seed, seed + games)
    chosen = find_trial(trial, config, course)
    if record and trial:
        hint = "Give --trial or --record, not both."
        raise NeurocadeError(f"Only whole games can be recorded. {hint}")
    if rival is not None:
        _check_rival(game, rival, trial)
    if rival in DIFFICULTIES:
        difficulty, rival = rival, None
    sheets = _Spreadsheets(MARKS, csv_file, games_file)
    roster = _read_roster([*(agents or []), *([rival] if rival else [])])
    with open_workers(workers, cluster) as pool, progress_bar("getting ready") as show:
        load = partial(load_participants, config, game, workers=pool)
        if difficulty is not None:
            chosen = DifficultyTrial(config, game, difficulty)
        if rival is not None:
            chosen = RivalTrial(config, course, load([rival], RIVAL)[0])
        chosen.record_in = record
        if within:
            chosen.measures.append(won_within(within))
        names = roster.expand(agents or ())
        if "random" not in names:
            names.append("random")
        participants = roster.load(load, names, chosen.course.agent_seat())
        if chosen.reference:
            participants.insert(0, chosen.reference)
        board = run_trial(chosen, participants, seeds, pool, lambda n: show(n, "playing"))
    for each in participants:
        if each.card.warning:
            note(f"{each.name}: {each.card.warning}")
    _report(board, as_json, sheets)


def tournament(
    game: options.Game,
    agents: Annotated[
        list[str],
        Argument(metavar="AGENT...", help="Agents, folders of plug-ins, and ghost styles."),
    ],
    rivals: Annotated[
        list[str] | None,
        Option("--rival", metavar="AGENT", help="Enter as a ghost team. May be repeated."),
    ] = None,
    games: Annotated[
        int, Option(metavar="K", min=1, max=MAX_GAMES, help="For each pairing and seat.")
    ] = 50,
    seed: FirstSeed = 0,
    level: options.Level = None,
    size: options.Size = None,
    ghosts: options.Ghosts = None,
    mode: options.Mode = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    csv_file: CsvFile = None,
    games_file: GamesCsvFile = None,
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Play all pairings on the same seeds, and rate the agents."""
    from neurocade.ai.evaluation.participants import load_participants
    from neurocade.ai.evaluation.spreadsheets import RATINGS
    from neurocade.ai.evaluation.tournament import run_tournament, sort_sides
    from neurocade.ai.workers import open_workers
    from neurocade.game.spec import course_from

    config = options.read_config(config_file, assignments)
    config = options.with_course(config, game, level, size, ghosts, mode)
    course, seeds = course_from(config, game), range(seed, seed + games)
    sheets = _Spreadsheets(RATINGS, csv_file, games_file)
    roster = _read_roster([*agents, *(rivals or [])])
    names = sort_sides(course, roster.expand(agents), roster.expand(rivals or []))
    with open_workers(workers, cluster) as pool, progress_bar("getting ready") as show:
        load = partial(roster.load, partial(load_participants, config, game, workers=pool))
        results = run_tournament(course, load, *names, seeds, pool, lambda n: show(n, "playing"))
    _report(results, as_json, sheets)


def _or_shipped(file: Path) -> Path:
    """`studies/NAME.yaml` names a shipped study from any folder, unless that has its own."""
    shipped = STUDIES / file.name
    is_shipped = file.parent == Path(STUDIES.name) and shipped.is_file()
    return shipped if is_shipped and not file.exists() else file


def compare(
    file: Annotated[Path, Argument(metavar="STUDY.yaml", help="Such as studies/neat-vs-dqn.yaml.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the runs and the report; in saves by default.")
    ] = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Train learners several times each, test them, and write a report."""
    from neurocade.ai.study.plan import read_study
    from neurocade.ai.study.report import (
        progress_table,
        require_place_for_report,
        verdicts,
        write_report,
    )
    from neurocade.ai.study.runner import StudyRunner
    from neurocade.ai.workers import open_workers

    study = read_study(_or_shipped(file), options.read_config(config_file, assignments))
    folder = out or saves_folder() / "studies" / file.stem
    require_place_for_report(study, folder)
    note(f"{study.runs} runs, in {folder}. Ctrl-C saves and stops.")
    with (
        stop_request() as stop,
        open_workers(workers, cluster) as pool,
        progress_bar("starting") as show,
    ):
        all_results = StudyRunner(study, folder, pool, stop, show).run()
    if all_results is None:
        say("Stopped and saved. The same command carries on.")
        return
    for results in all_results:
        say(results.course)
        say_table(*progress_table(results))
        for verdict in verdicts(results):
            say(verdict)
        say()
    say(f"Wrote {write_report(study, all_results, folder)}")
