"""The commands that `train` suggests. They play the games that the run reported on."""

from collections.abc import Iterator

from neurocade.ai.agents.registry import JOIN
from neurocade.ai.agents.run_files import BEST
from neurocade.ai.training.curriculum import GENERATED, Lesson
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_settings import RIVAL_SECTIONS, assignments
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import default_config
from neurocade.game.spec import find_game


def _course_flags(lesson: Lesson, level: str | None) -> list[str]:
    """Spells the lesson's settings that are not the defaults, on this level or else on none."""
    game, defaults = lesson.senses.game, default_config().tree
    flags = ["--level", level] if level not in (None, defaults[game]["level"]) else []
    course = {key: value for key, value in lesson.config.tree[game].items() if key != "level"}
    for name, option in find_game(game).options.items():
        if name == option.key and isinstance(course[name], str):
            value = course.pop(name)
            flags += [f"--{name}", value] if value != defaults[game][name] else []
    settings = {game: course} | {section: lesson.config.tree[section] for section in RIVAL_SECTIONS}
    for assignment in assignments(settings, defaults):
        flags += ["--set", assignment]
    return flags


def _opponents(run: Run, lesson: Lesson) -> list[str]:
    names = [rival.name for rival in run.record.rivals] or [each.name for each in lesson.opponents]
    return list(dict.fromkeys(names))


def _resume_flags(run: Run) -> list[str]:
    """Names again each Python file that the run needs."""
    flags = ["--senses", run.record.senses_file] if run.record.senses_file else []
    for rival in run.record.rivals:
        flags += ["--rival", rival.name] if rival.is_python else []
    return flags


def next_commands(run: Run) -> Iterator[tuple[str, list[str]]]:
    """Yields what each command is for, and its words."""
    record, lesson = run.record, run.validation.lessons[0]
    game, role, opponents = record.game, lesson.senses.role, _opponents(run, lesson)
    agent = str(run.folder / BEST)
    if record.own_senses:
        agent += f"{JOIN}{record.senses_file}"
    level = str(lesson.config.tree[game]["level"]) if lesson.fixed_course else f"{GENERATED}:1"
    course = _course_flags(lesson, level)
    if role.seat == PLAYER:
        rival = ["--rival", opponents[0]] if opponents else []
        yield "Watch it", ["play", game, "--agent", agent, *rival, *course]
    else:
        yield "Play it", ["play", game, "--rival", agent, *course]
    if role.trains_in != PLAYER:
        yield "Measure it", ["eval", game, *opponents, "--rival", agent, *course]
    elif opponents:
        for opponent in opponents:
            yield "Measure it", ["eval", game, agent, "--rival", opponent, *course]
    elif lesson.fixed_course:
        yield "Measure it", ["eval", game, agent, *course]
    else:
        on_many_levels = ["--trial", "generated", *_course_flags(lesson, None)]
        yield "Measure it", ["eval", game, agent, *on_many_levels]
    if run.best and run.best.info.agreement:
        yield "Improve it", ["train", game, "--from", agent, *course]
    if not run.finished:
        yield "Carry on", ["train", "--resume", str(run.folder), *_resume_flags(run)]
