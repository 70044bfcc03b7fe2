"""From a recording back into play: Continue, and taking over in the viewer."""

from pathlib import Path
from typing import NamedTuple

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES
from neurocade.game.recording.library import Slot
from neurocade.game.recording.timeline import Timeline
from neurocade.game.ui.app import App
from neurocade.game.ui.rehearsal import rehearse
from neurocade.game.ui.replay.recorder import Recorder
from neurocade.game.ui.replay.time_travel import FREEZE
from neurocade.game.ui.scenes.play import Play
from neurocade.game.ui.scenes.starting import Starting
from neurocade.game.ui.understudy import Understudy, safe_names


class Takeover(NamedTuple):
    tick: int
    agent: str | None = None  # None is the person, and "" the strongest


class Resuming(Starting):
    def __init__(self, app: App, game: str, path: Path, takeover: Takeover | None = None) -> None:
        """With no takeover, a saved game goes on in its own file, with its last drivers."""
        super().__init__(app, game)
        self._path, self._takeover = path, takeover
        self._agents: dict[Seat, str] = {}  # still to be loaded

    def shown(self) -> None:
        app = self.app
        app.jobs.start(
            (self, "start"),
            self._read,
            self._cast,
            self._refuse,
            when=lambda: app.compiler.is_ready(self.game),
        )

    def _read(self) -> tuple[Timeline, Slot | None, dict[Seat, set[str]]]:
        recording = self.app.archive.load(self._path)
        timeline = recording.timeline()
        has_rival = timeline.driver_at(timeline.end, RIVAL) is not None
        rehearse(timeline.course, None, RIVAL if has_rival else PLAYER)
        continues = recording.summary.saved and self._takeover is None
        seats: tuple[Seat, ...] = (PLAYER, RIVAL)
        names = {seat: safe_names(self.app.registry, self.game, seat) for seat in seats}
        return timeline, Slot(self._path, recording.summary) if continues else None, names

    def _cast(self, found: tuple[Timeline, Slot | None, dict[Seat, set[str]]]) -> None:
        self._timeline, self._slot, names = found
        timeline, takeover = self._timeline, self._takeover
        tick = takeover.tick if takeover else timeline.end
        drivers = {seat: timeline.driver_at(tick, seat) for seat in (PLAYER, RIVAL)}
        has_rival = drivers[RIVAL] is not None or getattr(timeline.course, "is_duel", False)
        self._understudies, self._agents = {}, {}
        for seat in (PLAYER, RIVAL) if has_rival else (PLAYER,):
            understudy = self._understudies[seat] = Understudy(self.app, timeline.course, seat)
            if seat == PLAYER and takeover:
                self._agents |= {} if takeover.agent is None else {seat: takeover.agent}
            elif name := drivers[seat]:
                known = {*names[understudy.agent_seat], *(DIFFICULTIES if seat == RIVAL else ())}
                self._agents[seat] = name if name in known else ""
                if not self._agents[seat]:
                    self.app.tell(f"{name} is not on the shelf. The strongest agent stands in.")
        if not self._slot:
            timeline.cut(timeline.clamp(tick))
        self._load_next()

    def _load_next(self, _: object = None) -> None:
        if self._agents:
            seat, name = self._agents.popitem()
            self._understudies[seat].load(name, self._load_next, self.app.pop)
            return
        player, rival = self._understudies[PLAYER], self._understudies.get(RIVAL)
        play = Play(self.app, self._timeline.course, player, rival=rival)
        self._understudies = {}
        play.carry_on(self._timeline)
        if self._slot or play.drive.attended:
            play.press(FREEZE)
        for attachment in play.attachments:
            if self._slot and isinstance(attachment, Recorder):
                attachment.slot = self._slot
        self.app.go_home(play)
