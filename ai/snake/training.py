"""How the training screens present a snake alone and a snake in a duel."""

from neurocade.ai.screens.training.metrics import (
    CurveMetric,
    Milestone,
    RoleDisplay,
    TrainingDisplay,
)
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events

SPEC = TrainingDisplay(
    roles={
        PLAYER: RoleDisplay(
            "Alone",
            "It starts knowing nothing, and learns to find the apples and dodge its own tail.",
            CurveMetric("Apples eaten", "apples", "validation_score", ".1f"),
        ),
        RIVAL: RoleDisplay(
            "In a duel",
            "It learns to beat a second snake by playing against its own earlier versions.",
            CurveMetric("Duels won", "won", "validation_won", ".0%", is_share=True),
            score_label="Your snake has",
        ),
    },
    reward_notes={
        "food": "each apple eaten",
        "rival_food": "each apple that the rival eats",
        "death": "dying",
        "stall": "going round in circles until the game is stopped",
        "step": "every move",
        "closer": "a move towards the apple, and taken for one away",
        "revisit": "entering a cell again with no apple since",
        "cramped": "having fewer than 10 cells within reach",
        "dead_end": "each free cell that it leaves with only one way in",
        "split": "parting the free cells round the head",
        "win": "winning",
        "loss": "losing",
        "draw": "a draw",
        "ground": "every move, by how much more of the board is nearer to it than to the rival",
        "threat": "having its head within two cells of a shorter rival's",
    },
    levels={f"{side}x{side}": f"{side} × {side}" for side in (8, 10, 12, 16, 20)},
    milestones=(
        Milestone(events.ATE_FOOD, 1, "The first apple"),
        *(
            Milestone(events.ATE_FOOD, n, f"The first to eat {n} apples")
            for n in (5, 15, 30, 45, 55)
        ),
    ),
    speed=4,
)
