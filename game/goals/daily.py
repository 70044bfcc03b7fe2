"""The daily games. The date alone gives the level and the seed, so everybody plays the same."""

from datetime import date

from neurocade.game.core.config import default_config
from neurocade.game.recording.file import Summary
from neurocade.game.spec import TIME_ATTACK, Course, course_from, find_game


def daily_seed(day: date) -> int:
    """Return the day's seed. It is among the test seeds, which no agent trains on."""
    return day.toordinal()


def daily_occasion(day: date) -> str:
    """Return what a recording calls the day's game."""
    return f"the daily game of {day}"


def day_of(summary: Summary) -> date | None:
    """Return the day whose daily game was recorded, or None for any other game."""
    if not 1 <= summary.seed <= daily_seed(date.max):
        return None
    day = date.fromordinal(summary.seed)
    return day if summary.occasion == daily_occasion(day) else None


def daily_course(game: str, day: date) -> Course:
    """Make the day's three minutes on a generated level, whatever the user's own settings are."""
    settings = {
        **find_game(game).endless,
        "level": f"random:{daily_seed(day)}",
        "mode": TIME_ATTACK,
    }
    return course_from(default_config().updated({game: settings}, "the daily game"), game)
