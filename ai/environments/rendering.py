"""The render modes. pygame is imported only for those that draw."""

from typing import TYPE_CHECKING, Any

from gymnasium.error import ResetNeeded

from neurocade.ai.environments.spec import find_environment
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Course

if TYPE_CHECKING:
    from neurocade.ai.environments.picture import Picture

MODES = ("human", "rgb_array", "ansi")


def metadata_for(game: str) -> dict[str, Any]:
    return {"render_modes": list(MODES), "render_fps": find_environment(game).moves_a_second}


class Renderer:
    """Shows one game."""

    def __init__(self, mode: str | None) -> None:
        if mode is not None and mode not in MODES:
            raise NeurocadeError(f"No render mode is named {mode!r}. Try: {', '.join(MODES)}.")
        self._mode = mode
        self._shown: tuple[Course, Any] | None = None
        self._picture: Picture | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes a picture of its own."""
        return vars(self) | {"_picture": None}

    def follow(self, course: Course, state: Any, happened: int, is_new: bool) -> None:
        """Take in the state after a step or a reset, and show it if there is a window."""
        self._shown = course, state
        if self._picture and self._picture.course is not course and not self._picture.was_closed:
            self.close()
        if self._picture:
            self._picture.follow(state, happened, is_new)
        if self._mode == "human":
            self.render()

    def render(self) -> Any:
        if self._mode is None:
            return None
        if self._shown is None:
            raise ResetNeeded("Call reset() first.")
        course, state = self._shown
        spec = find_environment(course.game)
        if self._mode == "ansi":
            return "\n".join(spec.text(course.view(state))) + "\n"
        from neurocade.ai.environments.picture import Picture

        self._picture = self._picture or Picture(course, spec.moves_a_second)
        if self._mode == "rgb_array":
            return self._picture.pixels(state)
        self._picture.show(state)
        return None

    def close(self) -> None:
        if self._picture:
            self._picture.close()
        self._picture = None
