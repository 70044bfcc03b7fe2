"""Figures for marking plug-ins: thinking time, illegal moves, and a row for each game."""

from collections.abc import Iterable
from functools import reduce

from neurocade.ai.evaluation.episode import MISSED_KEYS, Episode
from neurocade.game.agents import Conduct, PluginError
from neurocade.game.controller import PLAYER, RIVAL, Seat

CONDUCT_HEADINGS = ["illegal moves", "ms a move", "slowest ms", "missed moves"]
CONDUCT_KEYS = ["illegal_moves", "ms_a_move", "slowest_ms", "thinking_seconds"]
GAME_HEADINGS = [
    *("agent", "rival", "seed", "end", "score", "steps", "progress", "progress_reached"),
    *CONDUCT_KEYS,
    *(f"rival_{key}" for key in CONDUCT_KEYS),
    *("forfeited_by", "error", *MISSED_KEYS.values()),
]


def conduct_in(games: Iterable[tuple[Episode, Seat]]) -> Conduct | None:
    """Adds up how a plug-in played in these games and seats. Any other agent gives None."""
    each = [game.marking.plugins[seat] for game, seat in games if seat in game.marking.plugins]
    return reduce(Conduct.joined, each) if each else None


def conduct_cells(conduct: Conduct | None) -> list[object]:
    """A plug-in's figures for a spreadsheet, in the order of CONDUCT_KEYS."""
    if not conduct or not conduct.moves:
        return [None] * len(CONDUCT_KEYS)
    times = 1000 * conduct.seconds / conduct.moves, 1000 * conduct.slowest, conduct.seconds
    return [conduct.illegal_moves, *(round(time, 3) for time in times)]


def missed_cell(conduct: Conduct | None) -> int | None:
    """A server's late or bad answers have the last column of each spreadsheet."""
    return conduct.missed_moves if conduct and conduct.moves else None


def conduct_words(conduct: Conduct | None) -> list[str]:
    """A plug-in's figures as text, in the order of CONDUCT_HEADINGS."""
    timing = zip(conduct_cells(conduct), (",", ",.2f", ",.1f"), strict=False)
    cells = [*timing, (missed_cell(conduct), ",")]
    return ["" if cell is None else format(cell, style) for cell, style in cells]


def game_rows(games: Iterable[tuple[str, str, Episode]]) -> list[list[object]]:
    """A spreadsheet of games, each given with its player's name and its rival's."""
    rows: list[list[object]] = [[*GAME_HEADINGS]]
    for player, rival, game in games:
        row: list[object] = [player, rival, game.seed, game.end, game.score, game.steps]
        row += [game.progress, game.progress_reached]
        for seat in (PLAYER, RIVAL):
            row += conduct_cells(game.marking.plugins.get(seat))
        if error := game.error:
            row += [error.seat, str(PluginError(error.cause, error.file, error.line))]
        else:
            row += [None, None]
        rows.append(row + [missed_cell(game.marking.plugins.get(seat)) for seat in MISSED_KEYS])
    return rows
