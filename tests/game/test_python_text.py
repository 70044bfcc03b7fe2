import gc
import time
from concurrent.futures import ThreadPoolExecutor

from neurocade.game.core.python_text import parse_python

STATEMENTS = 2000


def statements_parsed(depth):
    """The threads differ in the depth of their stacks, which is what Python's parser mixes up."""
    if depth:
        return statements_parsed(depth - 1)
    return len(parse_python("x = [1, 2]\n" * STATEMENTS).body)


def test_threads_may_parse_at_once():
    def let_others_run(*_):
        time.sleep(0.001)

    gc.callbacks.append(let_others_run)  # as a finaliser does, in the middle of a parse
    try:
        with ThreadPoolExecutor(4) as pool:
            counts = list(pool.map(statements_parsed, range(8)))
    finally:
        gc.callbacks.remove(let_others_run)
    assert counts == [STATEMENTS] * 8
