"""From a state to numbers: the same few for each move, so that one network plays any level."""
