"""Everything that plays or learns. Internal: the public names are in `neurocade`."""
