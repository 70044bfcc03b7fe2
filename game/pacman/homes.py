"""Which ghost is which on a maze, and where each goes when it is eaten."""

from dataclasses import dataclass

from game.level_text import Sheet
from game.pacman.maze_text import DOOR, GHOSTS, Cell, flood, steps_from


@dataclass(frozen=True)
class Home:
    start: Cell
    route: list[Cell]  # from the tile outside the door to the seat; only the start, with no house
    housed: bool  # starts inside


def _way_in(rows: list[str], seat: Cell, outside: set[Cell]) -> list[Cell]:
    """The route from outside to a seat, or nothing if no door leads there."""
    x, y = gate = list(flood(rows, seat, doors=True, until=outside.__contains__))[-1]
    if seat in outside or gate not in outside:
        return []
    beside = [cell for _, cell in steps_from(rows, gate, doors=True)]
    if (x - 1, y) in outside and any(
        cx and rows[cy][cx - 1 : cx + 1] == 2 * DOOR for cx, cy in beside
    ):
        gate = (x - 1, y)  # a door two tiles wide is known by its left half
    came_from = flood(rows, gate, doors=True, until=seat.__eq__)
    route = [seat]
    while route[-1] != gate:
        route.append(came_from[route[-1]])
    return route[::-1]


def find_homes(sheet: Sheet, outside: set[Cell]) -> list[Home]:
    """Blinky, Pinky, Inky, Clyde: by number, then those outside, then nearest the door."""
    ways = {start: _way_in(sheet.rows, start, outside) for start in sheet.find(GHOSTS)}
    first_seat = min(filter(None, ways.values()), key=len, default=None)

    def rank(start: Cell) -> tuple[str, int]:
        return sheet.rows[start[1]][start[0]].replace("G", "1"), len(ways[start])

    def route(start: Cell) -> list[Cell]:
        return ways[start] or (first_seat if first_seat and start in outside else [start])

    return [Home(start, route(start), bool(ways[start])) for start in sorted(ways, key=rank)]
