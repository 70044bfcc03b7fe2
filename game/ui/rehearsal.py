"""A few throwaway moves, so that all the compiled code of a real game is there beforehand."""

from game.controller import Controller, RandomController
from game.course import Course
from game.match import Match

MOVES = 3


def rehearse(course: Course, controller: Controller | None = None) -> None:
    match = Match(course, 0, controller or RandomController())
    for _ in range(MOVES):
        match.move()
    course.is_stalled(match.state)
    course.progress(match.state)
