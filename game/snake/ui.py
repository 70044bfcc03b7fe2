"""Snake in the window: its steering, and all that the screens say about it."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from typing import ClassVar

from pygame import Rect

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.recording.timeline import clock_face
from neurocade.game.snake.battle import FULL_HEALTH
from neurocade.game.snake.battlesnake import Json, request_for
from neurocade.game.snake.drawing import FieldRenderer
from neurocade.game.snake.duel import moves_left
from neurocade.game.snake.level import Field, is_size
from neurocade.game.snake.spec import BATTLE, DUEL_MODES, SPEEDS, SnakeCourse, SnakeSettings
from neurocade.game.snake.state import SnakeState
from neurocade.game.snake.view import SnakeStateView
from neurocade.game.spec import CLASSIC
from neurocade.game.ui.graphics.assets import FAINT, TEXT, Colour, Palette
from neurocade.game.ui.graphics.board import BoardRenderer, Fact, Gauge
from neurocade.game.ui.spec import HURRY_SECONDS, YOU, GameUi, SettingChoice, Side, Steering, Winner

QUEUED_TURNS = 3
SNAKES: dict[Seat, str] = {PLAYER: "Snake 1", RIVAL: "Snake 2"}
LOW_HEALTH = 25  # a bar with less turns to the warning colour
SIDES = (4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64)
SIZES = sorted([*((side, side) for side in SIDES), (30, 20), (40, 24)], key=math.prod)
BATTLE_SIZES = sorted([*SIZES, (7, 7), (11, 11), (19, 19)], key=math.prod)


class SnakeSteering(Steering):
    """Quick presses queue up, one turn a move."""

    def reset(self, seed: int) -> None:
        self._turns: deque[Direction] = deque()

    def press(self, direction: Direction) -> None:
        repeated = self._turns and self._turns[-1] == direction
        if not repeated and len(self._turns) < QUEUED_TURNS:
            self._turns.append(direction)

    def act(self, view: SnakeStateView) -> Direction | None:
        while self._turns:
            turn = self._turns.popleft()
            if turn in view.legal and (turn != view.heading or len(view.legal) == len(Direction)):
                return turn
        return None


def _duel_reason(state: SnakeState, level: Field, names: Sequence[str]) -> str:
    snakes = state.snakes
    crashed = [index for index in (0, 1) if snakes[index].crashed]
    shorter, longer = sorted(int(snake.length) for snake in snakes)
    lengths = f"both had length {longer}"
    if longer > shorter:
        lengths = f"the longer snake won, {longer} to {shorter}"
    if not crashed:
        return "Both outlived the limit." if state.is_battle else f"Time ran out, and {lengths}."
    starved = [names[index] for index in crashed if snakes[index].health == 0]
    if state.is_battle and starved:
        return f"{starved[0] if len(starved) == 1 else 'Both'} starved."
    # A crash leaves both heads where they were, turned to the cells that they tried to enter.
    cells = [int(level.layout.neighbour[snake.head, snake.heading]) for snake in snakes]
    met = cells[0] == cells[1] != NONE and not state.owner[cells[0]]
    if met or (cells == [snakes[1].head, snakes[0].head] and not state.is_battle):
        return f"They met head on, and {lengths}."
    if len(crashed) == 2:
        return "Both crashed at once."
    (loser,) = crashed
    if cells[loser] == NONE:
        return f"{names[loser]} hit a wall."
    if state.owner[cells[loser]] == loser + 1:
        return f"{names[loser]} ran into {'yourself' if names[loser] == YOU else 'itself'}."
    other = names[1 - loser]
    return f"{names[loser]} ran into {'you' if other == YOU else other}."


def _battle_facts(state: SnakeState, palette: Palette) -> list[tuple[Fact, Colour]]:
    facts = [(Fact("Turn", str(state.tick)), TEXT)]
    colours = palette.snake[0], palette.rival_snake[0]
    for name, snake, colour in zip(SNAKES.values(), state.snakes, colours, strict=True):
        light = palette.warning if snake.health < LOW_HEALTH else colour
        health = Gauge(f"health {snake.health}", snake.health / FULL_HEALTH, light)
        facts.append((Fact(f"{name}, length", str(snake.length), gauge=health), colour))
    return [*facts, (Fact("To win", note="Outlast the other snake. Food restores health."), FAINT)]


class SnakeUi(GameUi):
    """This is how Snake looks and is steered in the window."""

    help = "Eat to grow, and keep clear of the walls and yourself. Fill the board to win."
    versus_title = "Snake duel"
    versus_goal = DUEL_MODES[CLASSIC]
    heads: ClassVar = {RIVAL: "serpent"}
    address_title, address_mode = "A Battlesnake address", "battle"
    race_agents = ("neat", "hyperneat")  # the first is strong, but in no hurry
    sounds: ClassVar = {events.DIED: "crash", events.CLEARED: "filled"}
    featured_agents = ("neat", "dqn")
    par_agents = ("neat", "dqn", "planner")
    waits_for_key = has_editor = can_skip = True
    demo_speed = 2

    def board(self, course: SnakeCourse, area: Rect, palette: Palette) -> BoardRenderer:
        return FieldRenderer(course.level, area, palette, course.is_duel)

    def steering(self, seat: Seat) -> Steering:
        return SnakeSteering()

    def side(self, seat: Seat, palette: Palette, by_person: bool = False) -> Side:
        return Side(SNAKES[seat], (palette.snake if seat == PLAYER else palette.rival_snake)[0])

    def score_key(self, course: SnakeCourse) -> str:
        key = f"{course.speed} speed, {'wrapping' if course.level.layout.wraps else 'walled'}"
        return key if course.mode == CLASSIC else f"{course.mode}, {key}"

    def fileless_levels(self, chosen: Sequence[str]) -> dict[str, str]:
        """The open field keeps the size that it last had."""
        return {next(filter(is_size, reversed(chosen)), "20x20"): "Open field"}

    def setting_choices(self, settings: SnakeSettings) -> list[SettingChoice]:
        offered = BATTLE_SIZES if settings.mode == BATTLE else SIZES
        sizes = {f"{width}x{height}": f"{width} × {height}" for width, height in offered}
        speeds = {speed: speed.capitalize() for speed in SPEEDS}
        size = SettingChoice("Size", "level", sizes, changes_level=True)
        edges = {False: "Walls", True: "Wrap round"}
        return [
            *([size] if is_size(settings.level) else []),
            SettingChoice("Speed", "speed", speeds, "Rising quickens with each apple."),
            SettingChoice("Edges", "wrap", edges, changes_level=True),
        ]

    def duel_facts(
        self, course: SnakeCourse, state: SnakeState, palette: Palette
    ) -> list[tuple[Fact, Colour]]:
        if state.is_battle:
            return _battle_facts(state, palette)
        left = moves_left(state, course.level.layout) / course.ticks_per_second(state)
        first, second = (str(snake.length) for snake in state.snakes)
        clock_colour = palette.warning if left <= HURRY_SECONDS else TEXT
        return [
            (Fact("Time", clock_face(math.ceil(left))), clock_colour),
            (Fact(f"{SNAKES[PLAYER]}, length", first), palette.snake[0]),
            (Fact(f"{SNAKES[RIVAL]}, length", second), palette.rival_snake[0]),
            (Fact("To win", note="Outlast the other snake, or be the longer one."), FAINT),
        ]

    def move_request(self, view: SnakeStateView, game_id: str) -> Json:
        return request_for(view, game_id)

    def winner(
        self, state: SnakeState, level: Field, names: Mapping[Seat, str] | None = None
    ) -> Winner:
        winners: dict[int, Seat] = {events.WON: PLAYER, events.DEAD: RIVAL}
        seat = winners.get(int(state.end))
        headline = f"{SNAKES[seat]} wins" if seat else "A draw"
        return Winner(
            seat, headline, _duel_reason(state, level, list({**SNAKES, **(names or {})}.values()))
        )


SPEC = SnakeUi()
