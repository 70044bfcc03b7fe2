"""The screen "Watch it evolve": a whole generation at play, its best network, and the species."""

from collections import Counter
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from neurocade.ai.agents.networks import kind_of
from neurocade.ai.agents.networks.base import NodeDiagram
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.user_agents import free_name
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.screens.brain.drawing import WIDTH, Sheet
from neurocade.ai.screens.brain.network_pictures import NodePicture
from neurocade.ai.screens.brain.panel import sense_words
from neurocade.ai.screens.training.background import RESUME, STOP, BackgroundProcess
from neurocade.ai.screens.training.chart import draw_heading
from neurocade.ai.screens.training.generation_replay import GenerationReplay
from neurocade.ai.screens.training.generations import TracedGeneration, evolve
from neurocade.ai.screens.training.history import GRACE_SECONDS
from neurocade.ai.screens.training.live import RunScene
from neurocade.ai.screens.training.metrics import Milestone, counted, game_display
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.spec import find_role
from neurocade.game.core.config import Config
from neurocade.game.core.paths import runs_folder
from neurocade.game.games import GAMES
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, Colour, mix
from neurocade.game.ui.graphics.page import draw_banner
from neurocade.game.ui.graphics.paint import picture, put
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.live_match import changed_speed
from neurocade.game.ui.spec import fresh_seed
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.menu import ButtonBar, MenuScene, Row
from neurocade.game.ui.widgets.scene import GAME_RATE, PAUSED_RATE, AppContext

SIDE = WIDTH + 28  # of the panels at the right, in page units
NETWORK_HEIGHT = 300
CALL_SECONDS, RELIGHT_SECONDS = 2.5, 0.1  # for a milestone; between two pictures of the network
FEWEST_COLUMNS = 12  # of the species' chart
ABOUT = (
    "It starts with networks that have no links at all. In each generation they all play the same "
    "game, and the best breed. What comes of it is an agent like any other."
)
STARTING = (
    "Starting the trainer. The first time, it compiles its code, which can take half a minute."
)


def watching_plan(config: Config, game: str, seed: int) -> RunPlan:
    algorithm = next(name for name, spec in LEARNERS.items() if spec.can_be_watched)
    watching, role = config.tree["watching"], find_role(game).name
    changes = {f"{algorithm}.{key}": value for key, value in watching["settings"].items()}
    changes[f"{algorithm}.{role}.curriculum"] = watching["curriculum"][role]
    return RunPlan(config, game, algorithm=algorithm, seed=seed, changes=changes)


class SpeciesChart:
    """Each species' share of every generation so far, as stacked bands."""

    def __init__(self) -> None:
        self.sizes: list[Counter[int]] = []
        self.flags: list[int] = []  # the generations with a milestone, from 0
        self._slots: dict[int, int] = {}  # each species' place among the colours
        self._picture: tuple[object, Surface] | None = None

    def add(self, species: list[int], colours: int) -> None:
        """A new species takes the colour that is least in use among the living."""
        self.sizes.append(Counter(species))
        for key in sorted(set(species) - self._slots.keys()):
            used = Counter(self._slots[each] for each in set(species) & self._slots.keys())
            self._slots[key] = min(
                range(colours), key=lambda slot: (used[slot], (slot - key) % colours)
            )

    def colours(self, palette: tuple[Colour, ...]) -> dict[int, Colour]:
        return {key: palette[slot] for key, slot in self._slots.items()}

    def draw(self, surface: Surface, area: Rect, palette: tuple[Colour, ...], gold: Colour) -> None:
        shown = len(self.sizes), area.size, palette
        if not self._picture or self._picture[0] != shown:
            self._picture = shown, self._bands(area, palette)
        surface.blit(self._picture[1], area)
        step = area.width / max(len(self.sizes), FEWEST_COLUMNS)
        for generation in self.flags:
            flag = picture("flag", area.height // 7, gold)
            put(surface, flag, midbottom=(area.left + (generation + 0.5) * step, area.top))

    def _bands(self, area: Rect, palette: tuple[Colour, ...]) -> Surface:
        sheet = Surface((2 * area.width, 2 * area.height), 0, 32)  # shrunk, for smooth edges
        sheet.fill(mix(PANEL, RULE, 0.25))
        step = sheet.width / max(len(self.sizes), FEWEST_COLUMNS)
        columns = [self.sizes[0], *self.sizes, self.sizes[-1]]
        xs = [0, *((n + 0.5) * step for n in range(len(self.sizes))), len(self.sizes) * step]
        lower = [(x, float(sheet.height)) for x in xs]
        for key, colour in self.colours(palette).items():
            shares = [sizes[key] / sizes.total() for sizes in columns]
            upper = [
                (x, y - share * sheet.height) for (x, y), share in zip(lower, shares, strict=True)
            ]
            for n in range(len(xs) - 1):
                if shares[n] or shares[n + 1]:
                    corners = lower[n], lower[n + 1], upper[n + 1], upper[n]
                    pygame.draw.polygon(sheet, mix(PANEL, colour, 0.8), corners)
            lower = upper
        return pygame.transform.smoothscale(sheet, area.size)


class Evolution(ButtonBar):
    """Shows each generation as the trainer made it. The trainer stays one generation ahead."""

    hints = (("confirm", "Select"), ("slower", "Slower"), ("faster", "Faster"), ("back", "Stop"))

    def __init__(self, app: AppContext, plan: RunPlan, folder: Path) -> None:
        super().__init__(app)
        self._plan, self.folder, self.game = plan, folder, plan.game
        self.trainer = BackgroundProcess(
            partial(evolve, folder, plan.new_run()), GRACE_SECONDS, True
        )
        self.speed: float = game_display(plan.game).speed
        self.paused = False
        self.view = GameView[GenerationReplay]()
        self.species, self.reached = SpeciesChart(), list[Milestone]()
        self._coming: dict[Milestone, int] = {}  # the ticks of this generation's new milestones
        self._taken: TracedGeneration | None = None
        self._next: GenerationReplay | None = None
        self._skips, self._called_at, self._lit_at = False, -CALL_SECONDS, -RELIGHT_SECONDS

    @property
    def replay(self) -> GenerationReplay | None:
        return self.view.game

    @property
    def caption(self) -> str:
        return f"generation {self.replay.generation.number}" if self.replay else "getting ready"

    @property
    def idle_rate(self) -> float:
        return PAUSED_RATE if self.paused else GAME_RATE

    def rows(self) -> list[Row]:
        pause = partial(setattr, self, "paused", not self.paused)
        skip = partial(setattr, self, "_skips", True)
        keep = "Saves the best so far as an agent, which you can let drive or train further."
        return [
            Row("Resume" if self.paused else "Pause", pause),
            Row("Next generation", skip if self.replay else None),
            Row("Stop and keep it", self._stop, note=keep, colour=self.app.palette.ai),
        ]

    def press(self, action: str) -> None:
        if action in ("slower", "faster"):
            self.speed = changed_speed(self.speed, 1 if action == "faster" else -1)
        elif action == "pause":
            self.paused = not self.paused
        elif action == "back":
            self._stop()
        else:
            super().press(action)

    def lay_out(self) -> None:
        page, (left, right) = self.app.page, self.span
        self._sheet = Sheet(page, self.app.palette)
        if self.replay:
            self._lay_out_network(self.replay)
        self.view.lay_out(page.rect(left, 88, right - left - SIDE - 12, 484), self.app.palette)

    def closed(self) -> None:
        self.trainer.close()

    def update(self, seconds: float) -> None:
        if (latest := self.trainer.latest) and latest is not self._taken:
            self._taken, done = latest, partial(setattr, self, "_next")
            self.app.jobs.start((self, "next"), partial(self._prepare, latest), done, self.app.warn)
        replay = self.replay
        if replay and not self.paused:
            self.view.update(seconds, self.speed)
            self._call_out(replay.tick)
        is_done = not replay or replay.is_over or self._skips
        if is_done and self._next:
            self._show(self._next)
        elif is_done and not (self.trainer.running or self.trainer.problem or self.app.jobs):
            self._stop()

    def draw_behind(self, surface: Surface) -> None:
        pen, palette = self.pen(surface), self.app.palette
        if problem := self.trainer.problem:
            pen.paragraph(problem, 19, palette.warning, 800, center=(480, 330))
        elif self.replay:
            self._draw_generation(pen, self.replay)
        else:
            self.draw_wait(surface, "Getting ready")
            pen.write(STARTING, 17, FAINT, center=(480, 432))

    def _draw_generation(self, pen: Pen, replay: GenerationReplay) -> None:
        generation, (left, right), palette = replay.generation, self.span, self.app.palette
        facts = [
            f"{replay.alive} of {len(generation.traces)} alive",
            f"{len(set(generation.species))} species",
            f"best score {replay.match.score:,}",
            f"{self.speed:g}× speed",
        ]
        draw_heading(pen, left, right - left, f"Generation {generation.number}", facts)
        board, colours = self.view.board, self.species.colours(palette.lanes)
        self.view.draw(pen.surface, partial(replay.draw_others, board, colours))
        self._draw_network(pen.part(right - SIDE, 88, SIDE, NETWORK_HEIGHT + 16), replay)
        self._draw_species(pen.part(right - SIDE, 412, SIDE, 160))
        if self.app.seconds - self._called_at < CALL_SECONDS:
            at = board.frame.centerx, board.frame.top + pen.px(56)
            draw_banner(pen.surface, pen.page, f"{self.reached[-1].words}!", palette.gold, at)

    def _prepare(self, generation: TracedGeneration) -> GenerationReplay:
        course = generation.settings.course()
        player = NetworkPlayer(generation.network, self._plan.senses)
        if generation.number == 1:
            warm_up(course, player)
        return GenerationReplay(generation, course, player)

    def _show(self, replay: GenerationReplay) -> None:
        self._call_out(float("inf"))
        self.view.show(replay)
        self._next, self._skips = None, False
        self.trainer.send(RESUME)
        self.species.add(replay.generation.species, len(self.app.palette.lanes))
        unmet = [each for each in game_display(self.game).milestones if each not in self.reached]
        self._coming = replay.milestone_ticks(unmet)
        self._lay_out_network(replay)

    def _call_out(self, tick: float) -> None:
        for milestone in sorted(self._coming, key=self._coming.__getitem__):
            if self._coming[milestone] <= tick:
                del self._coming[milestone]
                self.reached.append(milestone)
                self.species.flags.append(len(self.species.sizes) - 1)
                self._called_at = self.app.seconds
                self.app.speaker.play("medal")

    def _lay_out_network(self, replay: GenerationReplay) -> None:
        player = replay.player
        choice = player.foresee(replay.match.course.view(replay.match.state)).choice
        diagram = choice and kind_of(player.network).picture(choice.signals, None)
        words = sense_words(player.senses)
        self._nodes = (
            NodePicture(diagram, words, 10, NETWORK_HEIGHT)
            if isinstance(diagram, NodeDiagram)
            else None
        )
        self._lit_at = -RELIGHT_SECONDS

    def _draw_network(self, panel: Pen, replay: GenerationReplay) -> None:
        sheet = self._sheet
        if self.app.seconds - self._lit_at >= RELIGHT_SECONDS:
            self._lit_at = self.app.seconds
            choice = replay.player.foresee(replay.course.view(replay.state)).choice
            sheet.surface.fill(PANEL)
            if choice and self._nodes:
                links = counted(len(replay.generation.network.weights), "link")
                self._nodes.draw(sheet, choice, f"The best in this game has {links}")
        panel.panel(14)
        panel.surface.blit(sheet.surface, panel.at(14, 8), sheet.rect(0, 0, WIDTH, NETWORK_HEIGHT))

    def _draw_species(self, panel: Pen) -> None:
        palette = self.app.palette
        panel.panel(14)
        panel.write("SPECIES, GENERATION BY GENERATION", 13, FAINT, bold=True, midleft=(14, 18))
        area = panel.rect(14, 46, WIDTH, 100)
        self.species.draw(panel.surface, area, palette.lanes, palette.gold)

    def _stop(self) -> None:
        """The run's own screen takes over, while the trainer saves."""
        self.trainer.send(STOP)
        after = [RunScene(self.app, self.folder, self._plan)] if self.replay else []
        self.app.restack([*self.app.scenes[:-1], *after])


class EvolutionSetup(MenuScene):
    """Chooses the game to evolve a player for."""

    title, title_y = "Watch it evolve", 150
    column = (280, 360, 400, 240)

    def rows(self) -> list[Row]:
        config = self.app.preferences.config
        games = [
            game for game in GAMES if find_role(game).name in config.tree["watching"]["curriculum"]
        ]
        return [Row(find_game(game).title, partial(self._start, game), lit=True) for game in games]

    def draw_behind(self, surface: Surface) -> None:
        pen = self.pen(surface)
        pen.paragraph(ABOUT, 21, TEXT, width=640, center=(480, 262))

    def _start(self, game: str) -> None:
        plan = watching_plan(self.app.preferences.config, game, fresh_seed())
        self.app.push(Evolution(self.app, plan, runs_folder() / free_name(f"{game}-evolved")))
