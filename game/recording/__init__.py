"""Games as data: the log of a match, its file, and the folder that keeps them."""
