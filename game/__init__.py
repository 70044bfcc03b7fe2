"""Everything needed to play. Internal: the public names are in `neurocade`."""
