"""`tournament`."""

from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.commands.evaluate import MAX_GAMES
from neurocade.cli.results import CsvFile, finish
from neurocade.cli.terminal import say, say_json, say_table
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.errors import NeurocadeError


def _sides(game: str, agents: list[str], rivals: list[str], style: str) -> list[list[str]]:
    """The players' names, and the ghost teams'. Each comes once."""
    from neurocade.ai.agents.registry import AgentRegistry
    from neurocade.ai.evaluation.participants import with_folders_opened
    from neurocade.game.pacman.state import GHOST_STYLES

    if game == "snake":
        snakes = [*dict.fromkeys(with_folders_opened(agents + rivals))]
        if len(snakes) < 2:
            raise NeurocadeError("A tournament needs two snakes or more. Add one, such as greedy.")
        return [snakes, []]
    teams = [name for name in agents if name in GHOST_STYLES or AgentRegistry().is_ghost_team(name)]
    players = [name for name in agents if name not in teams]
    if not players:
        raise NeurocadeError("These are all ghost teams. Add a Pac-Man, such as dqn.")
    sides = players, teams + rivals or [style]
    return [[*dict.fromkeys(with_folders_opened(side))] for side in sides]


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
    seed: Annotated[
        int, Option(metavar="N", min=0, max=options.MAX_SEED, help="The first game's seed.")
    ] = 0,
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
    """Play all pairings on the same seeds, and rate the agents."""
    from neurocade.ai.evaluation.forfeits import describe_failures
    from neurocade.ai.evaluation.participants import Roster
    from neurocade.ai.evaluation.tournament import Side, hold_tournament
    from neurocade.ai.workers import open_workers
    from neurocade.cli.terminal import progress_bar
    from neurocade.game.pacman.state import GHOST_STYLES
    from neurocade.game.spec import course_from

    config = options.read_config(config_file, assignments)
    config = options.with_course(config, game, level, size, ghosts)
    course, seeds = course_from(config, game), range(seed, seed + games)
    names, team_names = _sides(game, agents, rivals or [], config.tree["pacman"]["ghosts"])
    with open_workers(workers, cluster) as pool, progress_bar("getting ready") as show:
        roster = Roster(config, course, pool)
        players = roster.find(names, RIVAL if game == "snake" else PLAYER)
        teams: list[Side] = [
            name if name in GHOST_STYLES else roster.find([name], RIVAL)[0] for name in team_names
        ]
        held = hold_tournament(course, players, teams, seeds, pool, lambda n: show(n, "playing"))
    if as_json:
        say_json(held.to_json())
    else:
        say(held.title())
        say()
        say_table(*held.cross_table())
        say()
        say_table(*held.ratings_table(), labels=2)
    finish(describe_failures(held.failures()), csv_file, held.sheet())
