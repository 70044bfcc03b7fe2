"""The `compare` command, which runs a study."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import note, say, say_table, stop_request
from neurocade.game.core.paths import STUDIES, saves_folder


def _or_shipped(file: Path) -> Path:
    """`studies/NAME.yaml` names a shipped study from any folder, unless that has its own."""
    shipped = STUDIES / file.name
    is_shipped = file.parent == Path(STUDIES.name) and shipped.is_file()
    return shipped if is_shipped and not file.exists() else file


def compare(
    file: Annotated[Path, Argument(metavar="STUDY.yaml", help="Such as studies/neat-vs-dqn.yaml.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the runs and the report; in saves by default.")
    ] = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Train learners several times each, test them, and write a report."""
    from neurocade.ai.study.conduct import StudyRunner
    from neurocade.ai.study.plan import read_study
    from neurocade.ai.study.report import progress_table, verdicts, write_report
    from neurocade.ai.workers import open_workers
    from neurocade.cli.terminal import progress_bar

    study = read_study(_or_shipped(file), options.read_config(config_file, assignments))
    folder = out or saves_folder() / "studies" / file.stem
    note(f"{study.runs} runs, in {folder}. Ctrl-C saves and stops.")
    with (
        stop_request() as stop,
        open_workers(workers, cluster) as pool,
        progress_bar("starting") as show,
    ):
        all_results = StudyRunner(study, folder, pool, stop, show).run()
    if all_results is None:
        say("Stopped and saved. The same command carries on.")
        return
    for results in all_results:
        say(results.course)
        say_table(*progress_table(results))
        for verdict in verdicts(results):
            say(verdict)
        say()
    say(f"Wrote {write_report(study, all_results, folder)}")
