"""The learning algorithms, one a folder."""
