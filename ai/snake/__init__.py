"""Everything that agents need to know about Snake in particular."""
