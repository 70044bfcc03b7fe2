"""The environments' ids and reward terms, and the figures that sum up a log of steps."""

import numpy as np

from tests.released.recorded import checksum, digest

IDS = {"pacman": "Neurocade/PacMan-v0", "snake": "Neurocade/Snake-v0"}
TERMS = {
    "pacman": "dot energizer ghost fruit board death stall step points",
    "snake": "food win death stall step closer revisit cramped",
    "duel": "food rival_food win loss draw step",
}
EVERY = {
    role: {term: (n + 1) * (-0.5) ** (n % 2) for n, term in enumerate(terms.split())}
    for role, terms in TERMS.items()
}


def figures(log):
    observations, rewards, terminated, truncated, infos = zip(*log, strict=True)
    observations = np.array(observations)
    is_grid = observations.dtype == np.uint8
    terms = {
        term: np.array([info["rewards"][term] for info in infos])
        for term in infos[0]["rewards"]
        if not term.startswith("_")
    }
    return {
        "observations": digest(observations.tobytes().hex()) if is_grid else checksum(observations),
        "rewards": checksum(rewards),
        "ends": digest(np.array([terminated, truncated]).tolist()),
        "masks": digest([info["action_mask"].tolist() for info in infos]),
        "scores": digest(np.array([info["score"] for info in infos], int).tolist()),
        "progress": checksum([info["progress"] for info in infos]),
        "terms": {term: checksum(parts) for term, parts in terms.items() if parts.any()},
        "counts": {
            "terminated": int(np.sum(terminated)),
            "truncated": int(np.sum(truncated)),
            **{term: int(np.count_nonzero(parts)) for term, parts in terms.items()},
        },
    }
