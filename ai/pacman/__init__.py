"""Everything that agents need to know about Pac-Man in particular."""
