"""`eval`."""

from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import say, say_json, say_table

MAX_GAMES = 100_000


def evaluate(
    game: options.Game,
    agents: Annotated[
        list[str],
        Argument(metavar="AGENT...", help="Names, paths, latest, untrained-neat or untrained-dqn."),
    ],
    games: Annotated[int, Option(metavar="K", min=1, max=MAX_GAMES, help="Games each.")] = 200,
    seed: Annotated[
        int, Option(metavar="N", min=0, max=options.MAX_SEED, help="The first game's seed.")
    ] = 0,
    trial: Annotated[
        str | None, Option(metavar="NAME", help="takeover, first-apples or handover.")
    ] = None,
    within: Annotated[
        int | None, Option(metavar="STEPS", min=1, help="Also count the games won this quickly.")
    ] = None,
    level: options.Level = None,
    size: options.Size = None,
    ghosts: options.Ghosts = None,
    workers: options.Workers = None,
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Measure agents on the same seeds, beside `random`."""
    from ai.evaluation.entrants import find_entrants
    from ai.evaluation.measures import won_within
    from ai.evaluation.scoreboard import hold
    from ai.evaluation.trials import find_trial
    from ai.workers import open_workers
    from game.course import course_from
    from neurocade.cli.progress import progress_bar

    config = options.read_config(config_file, assignments)
    config = options.with_course(config, game, level, size, ghosts)
    chosen = find_trial(trial, config, course_from(config, game))
    if within:
        chosen.measures.append(won_within(within))
    with open_workers(workers) as pool, progress_bar("getting ready") as show:
        entrants = find_entrants(agents, config, chosen.course, pool)
        seeds = range(seed, seed + games)
        board = hold(chosen, entrants, seeds, pool, lambda n: show(n / games, f"{n} of {games}"))
    if as_json:
        say_json(board.to_json())
        return
    say(board.title())
    say()
    say_table(*board.measures_table(), labels=2)
    say()
    say_table(*board.ends_table(), labels=3)
