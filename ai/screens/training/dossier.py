"""All that is known of one agent, for its card. Nothing here runs a plug-in."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from neurocade.ai.agents.agent_file import Agent, load_agent
from neurocade.ai.agents.registry import (
    JOIN,
    AgentRegistry,
    built_in_agents,
    user_files,
    validated_strength,
)
from neurocade.ai.agents.run_files import RECORD
from neurocade.ai.agents.user_agents import home_of, why_fixed
from neurocade.ai.screens.training.chart import Chart
from neurocade.ai.screens.training.gauges import GAUGES, clock, counted
from neurocade.ai.screens.training.history import points_of
from neurocade.ai.spec import find_role, find_senses
from neurocade.ai.training.curves import read_metrics
from neurocade.game.agents import AgentCard
from neurocade.game.controller import Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import saves_folder


class Dossier(NamedTuple):
    facts: dict[str, str]
    chart: Chart
    home: Path | None = None  # what it is renamed and deleted as
    fixed: str = ""  # why it cannot be


def _origin(card: AgentCard, path: Path | None) -> str:
    if card.shipped:
        return "Shipped with Neurocade"
    if path is None:
        return f"A plug-in: {card.name}"
    home = home_of(path).relative_to(saves_folder()).as_posix()
    return f"{'Trained here' if path.with_name(RECORD).is_file() else 'A file'}: {home}"


def _training_facts(agent: Agent) -> dict[str, str]:
    info, network, budget = agent.info, agent.network, agent.info.budget
    senses = len(agent.senses.labels) + len(info.own_senses)
    parts = {"sense": senses, "node": len(network.biases), "weight": len(network.weights)}
    spent = {"move": budget.steps, "game": budget.episodes}
    spent |= {"generation": budget.generations} if budget.generations else {}
    return {
        "Network": ", ".join(counted(count, part) for part, count in parts.items()),
        "Budget": ", ".join(counted(count, unit) for unit, count in spent.items()),
        "Training time": f"{clock(budget.seconds)} up to this checkpoint, from seed {info.seed}",
    }


def _with_curve(chart: Chart, agent: Agent, path: Path) -> Chart:
    """A file outside a run's folder has its metrics in a folder of its own name, if anywhere."""
    with suppress(NeurocadeError):
        metrics = read_metrics(
            path.parent if path.with_name(RECORD).is_file() else path.with_suffix("")
        )
        own = [row for row in metrics if row.get("steps") == agent.info.budget.steps]
        if (ring := points_of(own, chart.gauge)) and (measured := agent.info.validation):
            subtitle = (
                f"Mean of {measured.games} validation games on {measured.level}, by time trained"
            )
            return Chart(
                chart.gauge, subtitle, points_of(metrics, chart.gauge), ring[0], ring="this agent"
            )
    return chart


def read_dossier(game: str, seat: Seat, card: AgentCard) -> Dossier:
    role, files = find_senses(game, seat=seat).role.name, user_files()
    path = files.get(card.name) or files.get(card.name.removesuffix(JOIN + card.python_to_confirm))
    if card.shipped and card.name not in built_in_agents(find_role(game, seat)):
        path = AgentRegistry().find(game, card.name, seat)[1]
    facts, result = {"Origin": _origin(card, path)}, card.strength
    chart = Chart(GAUGES[role], empty="No learning curve came with this agent.")
    if card.problem:
        facts["Cannot play"] = card.problem
    elif path:
        agent = load_agent(path, game)
        facts, chart = facts | _training_facts(agent), _with_curve(chart, agent, path)
        result = result or validated_strength(agent.info)
    if result:
        facts["Result"] = result
    if path is None:
        fixed = (
            "Shipped agents stay as they are."
            if card.shipped
            else "A plug-in's file is yours to manage."
        )
        return Dossier(facts, chart, None, fixed)
    return Dossier(facts, chart, home_of(path), why_fixed(home_of(path)))
