"""The daily games. The date alone gives the level and the seed, so everybody plays the same."""

from datetime import date

from neurocade.game.core.config import default_config
from neurocade.game.spec import TIME_ATTACK, Course, course_from, find_game


def daily_seed(day: date) -> int:
    """It is among the test seeds, which no agent trains on."""
    return day.toordinal()


def daily_course(game: str, day: date) -> Course:
    """Three minutes on a generated level, whatever the user's own settings are."""
    settings = {
        **find_game(game).endless,
        "level": f"random:{daily_seed(day)}",
        "mode": TIME_ATTACK,
    }
    return course_from(default_config().updated({game: settings}, "the daily game"), game)
