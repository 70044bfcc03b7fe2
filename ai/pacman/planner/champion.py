import numpy as np
from neurocade.ai.pacman.planner.beam import begin
from neurocade.ai.pacman.planner.player import *
from neurocade.ai.pacman.planner.scoring import *
from neurocade.game.pacman.state import *

DEF = dict(
    w=16,
    d=30,
    f=4,
    drift=0.6,
    sig=0.2,
    fc=0.7,
    ne=1,
    tf=30,
    pw=0.03,
    sc=10,
    pull=10,
    trust=0.92,
    fatal=250,
    fd=10,
    tn=4,
    pts=1.3,
    fp=1,
    near=0.0,
    near0=1.5,
    W=200,
    th=(0, 700, 1500, 2100, 2400, 2600, 2700),
    ts=1,
    ex=3,
    early=1,
    reach=5,
    sm=3,
    fmin=1000,
    g=0.97,
    var=1,
    ro=0,
    rs=0.5,
    pr=0.6,
    hunt=0,
    exact=0,
    cau=1,
    wave=0,
    fl=0,
)


class PacManChampion(PacManPlanner):
    def __init__(self, **k):
        self.k = k = DEF | k
        super().__init__(SearchBudget(k["w"], k["d"], k["f"]))
        s = self.s = Scoring.blank()
        s.prospects.k[:6] = [k[n] for n in "drift sig fc ne tf pw".split()]
        (
            s.spread_cost,
            s.lure_pull,
            s.trust,
            s.fatal_cost,
            s.fatal_depth,
            s.turn_near,
            s.points,
            s.fruit_points,
        ) = [k[n] for n in "sc pull trust fatal fd tn pts fp".split()]
        s.deviation.reach, s.deviation.moves = k["reach"], k["sm"]
        s.discount, s.variants, s.rollouts, s.rollout_share, s.promising = [
            k[n] for n in "g var ro rs pr".split()
        ]
        self.waited = 0
        self.luring = False
        self.en = None
        self.n = 0
        self.searches = 0

    def act(self, view):
        self.waited += self.luring
        return super().act(view)

    def _search(self, state, layout):
        k, s = self.k, self.s
        self.searches += 1
        if self.en is None:
            self.en = np.flatnonzero(layout.food[: layout.tiles] == 2).tolist()
        eaten = state.eaten
        n = sum(not eaten[t >> 3] >> (t & 7) & 1 for t in self.en)
        if n != self.n:
            self.n, self.waited = n, 0
        hunger = int(state.hunger)
        full = k["th"][state.board.fright_ticks // 60] * k["ts"] * (n > 0)
        x = max(self.waited, hunger) / k["W"]
        price = full * max(0, 1 - x ** k["ex"])
        if k["fl"]:
            price = full * np.interp(x, [0, 0.6, 1, 1.4], [1, 1, k["fl"], 0])
        modes = state.ghosts["mode"][: layout.ghost_count].tolist()
        dots = state.food_left - n
        self.luring = bool(
            price > 0
            and state.fright_ticks == 0
            and (
                dots <= 1
                or (
                    state.wave >= k["wave"]
                    and (state.wave % 2 == 1 or k["early"] > 1)
                    and all(m in (ROAMING, LEAVING) for m in modes)
                )
            )
        )
        s.price, s.last_dot_price, s.energizers, s.is_luring = price, full, n, self.luring
        s.kinds = (
            2 if n and (self.luring or dots <= 1 or (full and not price)) else 1 if price else 3
        )
        s.fruit_points = k["fp"] * max(1, k["fmin"] / FRUIT_POINTS[state.board.fruit])
        if full:
            hunger *= min(1, hunger / 600) ** 2
        begin(
            self._beam,
            state,
            k["w"],
            k["cau"] * caution_after(hunger, layout),
            float(k["near"] if self.luring else k["near0"]),
        )
        search_for_points(self._beam, s, layout, k["d"])

    def _determinize(self, seen):
        s = super()._determinize(seen)
        if self.k["hunt"]:
            s.style = HUNTER
        if self.k["exact"]:
            e = self._expected
            s.fright_rng.word = (
                e.fright_rng.word if e.end == 0 and e.tick == seen.tick else np.uint64(0)
            )
        return s
