"""`review`, which prints the mistakes in a recording."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from neurocade.cli.terminal import progress_bar, say, say_json
from neurocade.game.controller import Seat

if TYPE_CHECKING:
    from neurocade.ai.review.findings import Finding


def _facts(finding: "Finding", seconds: float) -> dict[str, Any]:
    facts = {
        "move": finding.number,
        "seconds": round(seconds, 2),
        "played": finding.turn.move.name.lower(),
        "outcome": finding.outcome,
        "played_successes": finding.played.successes,
    }
    if better := finding.better:
        return facts | {"better": better.move.name.lower(), "better_successes": better.successes}
    return facts | {"bad_luck": finding.is_bad_luck}


def review(
    file: Annotated[Path, Argument(metavar="FILE", help="A recording.")],
    seat: Annotated[
        Seat | None, Option(help="Whose moves to review. By default, the person's.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Find the mistakes in a recorded game."""
    from neurocade.ai.review.play_outs import PLAY_OUTS
    from neurocade.ai.review.review import Reviewer, seat_to_review
    from neurocade.game.recording.file import load_recording
    from neurocade.game.recording.timeline import Clock, clock_face

    recording = load_recording(file)
    timeline, seat = recording.timeline(), seat or seat_to_review(recording.summary)
    with progress_bar("Getting ready") as show:
        findings = Reviewer(timeline, seat).findings(lambda share: show(share, "Playing moves out"))
    clock, mistakes = Clock(timeline), sum(bool(finding.better) for finding in findings)
    if as_json:
        facts = [_facts(finding, clock.seconds_at(finding.turn.tick)) for finding in findings]
        report = {"game": recording.summary.game, "seat": seat, "play_outs": PLAY_OUTS}
        report["mistakes"] = [each for each in facts if "better" in each]
        report["unavoidable"] = [each for each in facts if "better" not in each]
        say_json(report)
        return
    count = {0: "no mistake", 1: "1 mistake"}.get(mistakes, f"{mistakes} mistakes")
    say(f"{file}: {count} found in the {seat}'s seat.")
    for finding in findings:
        time = clock_face(clock.seconds_at(finding.turn.tick))
        say(f"Move {finding.number}, at {time}. {finding.title}. {finding.outcome}")
