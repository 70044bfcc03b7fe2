"""How the training screens present Pac-Man and the ghost team."""

from neurocade.ai.screens.training.metrics import (
    CurveMetric,
    Milestone,
    RoleDisplay,
    TrainingDisplay,
)
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events

_BOARDS = CurveMetric("Boards cleared", "boards", "validation_progress", ".2f")

SPEC = TrainingDisplay(
    roles={
        PLAYER: RoleDisplay(
            "Pac-Man",
            "It starts knowing nothing, and learns to eat the dots and dodge the ghosts.",
            _BOARDS,
        ),
        RIVAL: RoleDisplay(
            "The ghosts",
            "One network steers all the ghosts, and learns to corner a trained Pac-Man.",
            _BOARDS._replace(title="Boards lost to Pac-Man: lower is better"),
            score_label="Pac-Man has",
        ),
    },
    reward_notes={
        "dot": "each dot that Pac-Man eats",
        "energizer": "each energizer that Pac-Man eats",
        "ghost": "each blue ghost that Pac-Man eats",
        "fruit": "each fruit eaten",
        "board": "each board that Pac-Man clears",
        "catch": "catching Pac-Man",
        "death": "dying",
        "stall": "going round in circles until the game is stopped",
        "step": "every move",
        "points": "each point of the score",
        "reversal": "turning back",
        "twitch": "turning back just after last doing so",
        "hunger": "every move, from nothing just after a dot to all of it at a stall",
        "late_dot": "each dot, and the more the fewer are left",
        "early_energizer": "each energizer, and the more the more dots are left",
        "pack": "every choice, by the share of the ghosts that are near Pac-Man",
        "ahead": "each ghost near him and in front, and taken for each one behind",
        "guard": "having a ghost nearer than he is to his nearest energizer",
    },
    milestones=(
        Milestone(events.ATE_DOT, 50, "The first to eat 50 dots"),
        Milestone(events.ATE_DOT, 150, "The first to eat 150 dots"),
        Milestone(events.ATE_ENERGIZER, 1, "The first energizer"),
        Milestone(events.ATE_GHOST, 1, "The first ghost is eaten"),
        Milestone(events.ATE_GHOST, 6, "The first to eat six ghosts"),
        Milestone(events.ATE_FRUIT, 1, "The first fruit"),
        Milestone(events.CLEARED, 1, "The first board is cleared"),
    ),
    speed=2,
    score_tile="Pac-Man's score",
)
