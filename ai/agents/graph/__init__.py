"""The graph network, which passes messages over the cells of the whole level."""
