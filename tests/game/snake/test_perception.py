from neurocade.game.snake.level import load_field
from neurocade.game.snake.perception import perceive
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.view import apple_cells


def test_every_food_of_a_battle_that_is_out_of_sight_is_hidden():
    course = SnakeCourse(load_field("11x11"), is_duel=True, mode="battle")
    view = course.view(course.new_state(0))
    seen = [len(apple_cells(perceive(view, (), 0, sight)[0].state)) for sight in (0, 1, 2)]
    assert seen == [3, 0, 1]  # each snake starts with one food diagonally beside it
