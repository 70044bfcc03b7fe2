"""`import` for a level: where the new file goes, and what is said about it."""

import os
from pathlib import Path

from neurocade.cli.terminal import command_line, note, say
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import write_atomically
from neurocade.game.level_import import ForeignLevel, read_meanings
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.draft import level_path
from neurocade.game.ui.editor.spec import count_of, editor_specs


def _destination(file: Path, game: str, name: str | None, out: Path | None) -> Path:
    if name is not None and out is not None:
        raise NeurocadeError("Give --name or --out, not both.")
    try:
        out = out or level_path(game, file.stem if name is None else name)
    except NeurocadeError as error:
        raise NeurocadeError(f"--name: {error}") from error
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another with --name or --out.")
    return out


def import_level(
    file: Path, game: str, symbols: list[str], name: str | None, out: Path | None
) -> None:
    """A level that does not play yet is written too, to be finished in the editor."""
    spec, editor = find_game(game), editor_specs()[game]
    given = read_meanings(symbols, spec)
    level = ForeignLevel.read(file, spec, given)
    text = level.translated(spec, given)
    rows, path = editor.rows_in(text, str(file)), _destination(file, game, name, out)
    write_atomically(path, text.encode())
    say(f"Wrote {path}: {len(rows[0])}x{len(rows)}.")
    for symbol, meaning in (level.usual_meanings(spec) | given).items():
        kept = "" if symbol in given else ", as in Neurocade's own files"
        say(f"  {symbol!r} is {meaning}{kept}: {count_of(level.counts[symbol], 'tile')}")
    try:
        spec.parse_level(text, path.stem, str(path))
    except NeurocadeError as error:
        note(f"It does not play yet. {error}")
        note("To finish it, drop it on the level editor.")
        return
    for remark in spec.level_remarks(text):
        note(remark)
    say(f"Play it: {command_line('play', game, '--level', out or path.stem)}")
