"""The render modes. pygame is imported only for those that draw."""

from typing import TYPE_CHECKING, Any

from neurocade.ai.environments.games import Games
from neurocade.ai.environments.spec import find_environment
from neurocade.game.core.errors import NeurocadeError

if TYPE_CHECKING:
    from neurocade.ai.environments.picture import Picture

MODES = ("human", "rgb_array", "ansi")


def metadata_for(game: str) -> dict[str, Any]:
    return {"render_modes": list(MODES), "render_fps": find_environment(game).moves_a_second}


class Renderer:
    """Shows one game of a batch."""

    def __init__(self, games: Games, index: int, mode: str | None) -> None:
        if mode is not None and mode not in MODES:
            raise NeurocadeError(f"No render mode is named {mode!r}. Try: {', '.join(MODES)}.")
        self._games, self.index, self._mode = games, index, mode
        self._course = games.task.course
        self._picture: Picture | None = None

    def follow(self) -> None:
        """After each step and reset."""
        if self._picture:
            episode = self._games.episodes[self.index]
            state = self._games.states[self.index]
            self._picture.follow(state, int(episode.happened), is_new=episode.steps == 0)
        if self._mode == "human":
            self.render()

    def render(self) -> Any:
        if self._mode is None:
            return None
        self._games.require_reset()
        state, spec = self._games.states[self.index], self._games.task.spec
        if self._mode == "ansi":
            return "\n".join(spec.text(self._course.view(state))) + "\n"
        from neurocade.ai.environments.picture import Picture

        self._picture = self._picture or Picture(self._course, spec.moves_a_second)
        if self._mode == "rgb_array":
            return self._picture.pixels(state)
        self._picture.show(state)
        return None

    def close(self) -> None:
        if self._picture:
            self._picture.close()
        self._picture = None
