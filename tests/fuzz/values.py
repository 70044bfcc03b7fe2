"""Spoiling one value somewhere in a JSON document."""

ODD = [
    *(None, True, False, [], {}, [[]], [0], {"": 0}),
    *(0, 1, 2, -1, 5, 99, 255, 256, 10**4, 2**31, 2**63 - 1, 2**63, 10**400),
    *(0.5, -0.0, 1e308, -1e308, float("nan"), float("inf")),
    *("", " ", "7", "\0", "\udcff", "é" * 300, "../x", "a\nb"),
    *("pacman", "snake", "player", "rival", "moves", "basic", "grid", "hunter", "still", "won"),
]


def _places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(min(len(node), 3)):
            yield node, key
            yield from _places(node[key])


def spoil(chance, document):
    node, key = chance.choice(list(_places(document)))
    if chance.random() < 0.1:
        del node[key]
    elif isinstance(node[key], int) and chance.random() < 0.5:
        node[key] += chance.choice([-1, 1])
    else:
        odd = chance.choice(ODD)
        node[key] = type(odd)(odd) if isinstance(odd, dict | list) else odd
