"""An agent's card: its origin, budget, results and curve, and what can be done with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from pygame import Surface

from neurocade.ai.agents import registry
from neurocade.ai.agents.agent_file import (
    SUFFIX,
    AgentInfo,
    ModelAgent,
    TrainedAgent,
    load_any_agent,
)
from neurocade.ai.agents.run_files import is_in_run
from neurocade.ai.agents.user_agents import SHIPPED_STAY, home_of, listed_name, why_fixed
from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.screens.training.background import TEST_GAMES, BackgroundProcess, evaluate
from neurocade.ai.screens.training.chart import Chart, Tile, draw_heading, draw_tiles
from neurocade.ai.screens.training.dialogs import ask_to_delete, ask_to_rename
from neurocade.ai.screens.training.history import points_of
from neurocade.ai.screens.training.metrics import (
    CurveMetric,
    clock,
    counted,
    curve_subtitle,
    game_display,
    role_display,
)
from neurocade.ai.screens.training.setup import TrainingSetup
from neurocade.ai.spec import find_role
from neurocade.ai.training.curves import AgentHistory, read_agent_history
from neurocade.ai.training.fine_tuning import Origin, algorithms_from, load_origin
from neurocade.game.agents import AgentCard
from neurocade.game.controller import Seat
from neurocade.game.core.config import default_config
from neurocade.game.core.local_paths import short_name
from neurocade.game.core.paths import saves_folder
from neurocade.game.spec import course_from
from neurocade.game.ui.graphics.assets import FAINT, TEXT
from neurocade.game.ui.graphics.lettering import paragraph, text
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.menus.picker import kind_of
from neurocade.game.ui.widgets.menu import ButtonBar, Row
from neurocade.game.ui.widgets.scene import AppContext


class AgentDetails(NamedTuple):
    """This is all that an agent's card says of it."""

    facts: dict[str, str]
    chart: Chart
    home: Path | None = None  # what it is renamed and deleted as
    fixed: str = ""  # why it cannot be
    origin: Origin | None = None  # itself, if it can be fine-tuned here


def _origin(card: AgentCard, path: Path | None) -> str:
    if card.shipped:
        return "Shipped with Neurocade"
    if path is None:
        return f"A plug-in: {card.name}"
    home = home_of(path).relative_to(saves_folder()).as_posix()
    return f"{'Trained here' if is_in_run(path) else 'A file'}: {home}"


def _training_time(info: AgentInfo, history: AgentHistory, is_shipped: bool) -> str:
    total, own = clock(history.reached["seconds"]), clock(info.budget.seconds)
    if not info.origin:
        return f"{own} up to this checkpoint, from seed {info.seed}"
    start = "it" if is_shipped else short_name(info.origin).removesuffix(SUFFIX)
    if not history.earlier:
        return f"{own} of fine-tuning {start}"
    return f"{total} in all. The last {own} fine-tuned {start}"


def _training_facts(agent: TrainedAgent, history: AgentHistory, is_shipped: bool) -> dict[str, str]:
    info, network, reached = agent.info, agent.network, history.reached
    senses = len(agent.senses.labels) + len(info.own_senses)
    parts = {"sense": senses, "node": len(network.biases), "weight": len(network.weights)}
    facts = {"Network": ", ".join(counted(count, part) for part, count in parts.items() if count)}
    if info.agreement:
        facts["Agreement"] = str(info.agreement)
    else:
        spent = {"move": reached["steps"], "game": reached["episodes"]}
        if reached["generation"]:
            spent["generation"] = reached["generation"]
        facts["Budget"] = ", ".join(counted(int(count), unit) for unit, count in spent.items())
    return facts | {"Training time": _training_time(info, history, is_shipped)}


def _with_curve(chart: Chart, info: AgentInfo, history: AgentHistory) -> Chart:
    """Draws the agent's own run, after all the training that came before it."""
    metric, measured = chart.metric, info.validation
    rows = [row for row in history.own if row["steps"] == history.reached["steps"]]
    if not (measured and (ring := points_of(rows, metric))):
        return chart
    return Chart(
        metric,
        curve_subtitle(measured.games, measured.level),
        points_of(history.own, metric),
        ring[0],
        earlier=points_of(history.earlier, metric),
        earlier_name="Before fine-tuning",
        ring="this agent",
    )


def read_details(game: str, seat: Seat, card: AgentCard) -> AgentDetails:
    """Reads what an agent's card shows. It never runs a plug-in."""
    role, files = find_role(game, seat), registry.user_files()
    without_senses_file = card.name.removesuffix(registry.JOIN + card.python_to_confirm)
    path = files.get(card.name) or files.get(without_senses_file)
    if card.shipped and card.name not in registry.built_in_agents(role):
        path = registry.AgentRegistry().find(game, card.name, seat)[1]
    facts, result = {"Origin": _origin(card, path)}, card.strength
    metric = role_display(role).metric.capped_for(course_from(default_config(), game))
    chart = Chart(metric, empty="No learning curve came with this agent.")
    origin = None
    if card.problem:
        facts["Cannot play"] = card.problem
    elif path:
        agent = load_any_agent(path, game)
        if isinstance(agent, ModelAgent):
            size = f"{max(1, len(agent.data) >> 10):,} KB"
            facts["Network"] = f"{size}, on the {agent.info.senses} senses"
        else:
            history = read_agent_history(path, agent.info)
            facts |= _training_facts(agent, history, card.shipped)
            chart = _with_curve(chart, agent.info, history)
            if algorithms_from(agent) and not agent.info.own_senses:
                origin = load_origin(card.name, path, game)
        facts |= {"Warning": agent.info.warning} if agent.info.warning else {}
        result = result or registry.validated_strength(agent.info)
    if result:
        facts["Result"] = result
    if path:
        return AgentDetails(facts, chart, home_of(path), why_fixed(home_of(path)), origin)
    fixed = SHIPPED_STAY if card.shipped else "A plug-in's file is yours to manage."
    return AgentDetails(facts, chart, None, fixed)


class CardScene(ButtonBar):
    """Shows one agent, with buttons to evaluate, fine-tune, rename and delete it."""

    game: str

    def __init__(self, app: AppContext, game: str, seat: Seat, card: AgentCard) -> None:
        super().__init__(app)
        self.game, self._seat, self.card = game, seat, card
        self._role = find_role(game, seat)
        self.details: AgentDetails | None = None
        self.test: BackgroundProcess[list[Episode]] | None = None
        self._figures: tuple[list[Episode] | None, list[Tile]] = None, []
        self._read()

    @property
    def caption(self) -> str:
        return "an agent's card"

    def rows(self) -> list[Row]:
        app, card, details = self.app, self.card, self.details
        home = details.home if details and not details.fixed else None
        fixed = details.fixed if details else ""
        rivalry = self._role.rivalry
        against = f" against {rivalry.usual_opponents[-1]}" if rivalry else ""
        test: Callable[[], None] | None = self._evaluate
        note = f"Plays {TEST_GAMES} test games on the standard course{against}."
        if card.problem or card.is_plugin:
            test = None
            note = "Measure a plug-in with the eval command." if card.is_plugin else ""
        rename = partial(ask_to_rename, app, home, self._renamed) if home else None
        return [
            Row("Evaluate", None if self.test and self.test.running else test, note=note),
            self._fine_tune_row(),
            Row("Rename", rename, note=fixed),
            Row("Delete", partial(ask_to_delete, app, home) if home else None, note=fixed),
            Row("Back", app.pop),
        ]

    def hidden(self) -> None:
        """Stops the test games, as the next screen may rename or delete the agent's file."""
        if self.test and self.test.running:
            self.test.close()
            self.test = None

    def draw_behind(self, surface: Surface) -> None:
        pen, palette, (left, right) = self.pen(surface), self.app.palette, self.span
        facts = [self._role.title, kind_of(self.card)]
        draw_heading(pen, left, right - left, self.card.name, facts)
        if not self.details:
            return
        half = (right - left) / 2 - 8
        self._draw_facts(pen.part(left, 92, half, 372), self.details.facts)
        self.details.chart.draw(pen.part(right - half, 92, half, 372), palette)
        below = pen.part(left, 472, right - left, 88)
        if self.test and self.test.problem:
            below.paragraph(
                self.test.problem, 17, palette.warning, below.width, center=below.centre
            )
        elif self.test:
            draw_tiles(below, self.tiles())

    def tiles(self) -> list[Tile]:
        games = self.test.latest if self.test else None
        if not (games and self.details):
            return [Tile("Test games", "0", "getting ready")]
        if games is not self._figures[0]:
            self._figures = games, self._test_tiles(games, self.details.chart.metric)
        return self._figures[1]

    def _fine_tune_row(self) -> Row:
        app, origin = self.app, self.details.origin if self.details else None
        if origin:
            note = "Trains a copy of it further, on another level or with other settings."
            return Row("Fine-tune", lambda: app.push(TrainingSetup(app, origin)), note=note)
        note = "No learner here trains an agent of this kind."
        if self.card.is_plugin and self.details and self.details.home:
            note = "It needs a Python file, so fine-tune it with `train --from`."
        return Row("Fine-tune", note=note)

    def _test_tiles(self, games: list[Episode], metric: CurveMetric) -> list[Tile]:
        mean, interval = metric.estimate(games)
        reach = f"95% interval: {' to '.join(map(metric.show, interval))}" if interval else ""
        tiles = [
            Tile("Test games", f"{len(games)}", f"of {TEST_GAMES}"),
            Tile(metric.title.partition(":")[0], metric.show(mean), reach, self.app.palette.accent),
        ]
        if not metric.is_share:
            low, high = (metric.show(end(map(metric.read, games))) for end in (min, max))
            tiles.append(Tile("Range", f"{low} to {high}", "in single games"))
        if label := game_display(self.game).score_tile:
            tiles.append(Tile(label, f"{fmean(game.score for game in games):,.0f}", "on average"))
        return tiles

    def _draw_facts(self, panel: Pen, facts: dict[str, str]) -> None:
        panel.panel(16)
        y, width = 22.0, panel.px(panel.width - 40)
        for label, words in facts.items():
            panel.write(label.upper(), 13, FAINT, bold=True, topleft=(20, y))
            line = text(words, panel.page.letters(18))
            if line.width > width:
                line = paragraph(words, panel.page.letters(15), TEXT, width)
            y = max(y + 68, panel.put(line, topleft=(20, y + 19)).bottom + 6)

    def _read(self) -> None:
        work = partial(read_details, self.game, self._seat, self.card)
        keep = partial(setattr, self, "details")
        self.app.jobs.start((self, "details"), work, keep, self.app.warn)

    def _renamed(self, home: Path) -> None:
        senses_file = self.card.python_to_confirm
        senses = f"{registry.JOIN}{senses_file}" if senses_file else ""
        self.card, self.details = replace(self.card, name=listed_name(home) + senses), None
        self._read()

    def _evaluate(self) -> None:
        work = partial(evaluate, self.game, self._seat, self.card.name, TEST_GAMES)
        self.test = BackgroundProcess(work)
