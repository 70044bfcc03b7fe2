"""`import` for a level: where the new file goes, and what is said about it."""

import os
from pathlib import Path

from neurocade.cli.terminal import command_line, note, say
from neurocade.game.core.errors import NeurocadeError, naming
from neurocade.game.core.files import write_atomically
from neurocade.game.level_import import OTHERS, ForeignLevel, read_meanings
from neurocade.game.levels import listed
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.draft import level_path
from neurocade.game.ui.editor.spec import count_of, editor_specs

MOST_LISTED = 20  # levels in a message


def _picked(levels: list[ForeignLevel], pick: str | None) -> int:
    """The index of the level that `--pick` gives by its number or its name."""
    if pick is None and len(levels) == 1:
        return 0
    wanted = (pick or "").strip().casefold()
    numbered = [index for index in range(len(levels)) if wanted == str(index + 1)]
    named = [index for index, level in enumerate(levels) if level.name.casefold() == wanted]
    if wanted and len(found := numbered or named) == 1:
        return found[0]
    choices = [
        f"{number} ({level.name:.40}, {level.size})" if level.name else f"{number} ({level.size})"
        for number, level in enumerate(levels[:MOST_LISTED], 1)
    ]
    more = f", and so on to {len(levels)}" if len(levels) > MOST_LISTED else ""
    cause = "it holds several levels or layers" if pick is None else f"{pick!r} names no one level"
    hint = f"Choose with --pick and a number or a name: {', '.join(choices)}{more}."
    raise NeurocadeError(f"{levels[0].source}: {cause}. {hint}")


def _destination(file: Path, game: str, name: str | None, out: Path | None) -> Path:
    if name is not None and out is not None:
        raise NeurocadeError("Give --name or --out, not both.")
    with naming("--name"):
        out = out or level_path(game, file.stem if name is None else name)
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another with --name or --out.")
    return out


def import_level(
    file: Path, game: str, symbols: list[str], pick: str | None, name: str | None, out: Path | None
) -> None:
    """Writes the level, even one that does not play yet, which the editor can finish."""
    spec, editor = find_game(game), editor_specs()[game]
    given = read_meanings(symbols, spec)
    levels = ForeignLevel.all_in(file, spec, given)
    level = levels[index := _picked(levels, pick)]
    text = level.translated(spec, given, ["--pick", str(index + 1)] if pick else [])
    rows, path = editor.rows_in(text, str(file)), _destination(file, game, name, out)
    write_atomically(path, text.encode())
    say(f"Wrote {path}: {len(rows[0])}x{len(rows)}.")
    counts, usual = level.counts, level.usual_meanings(spec)
    for symbol, meaning in level.meanings(spec, given).items():
        kept = ", as in Neurocade's own files" if symbol in usual and symbol not in given else ""
        say(f"  {symbol!r} is {meaning}{kept}: {count_of(counts[symbol], 'tile')}")
    if unused := [symbol for symbol in given if symbol not in counts and symbol != OTHERS]:
        note(f"No tile is {listed(unused)}.")
    try:
        spec.level_facts(text, str(path))
    except NeurocadeError as error:
        note(f"It does not play yet. {error}")
        note("To finish it, drop it on the level editor.")
        return
    for remark in spec.level_remarks(text):
        note(remark)
    say(f"Play it: {command_line('play', game, '--level', out or path.stem)}")
