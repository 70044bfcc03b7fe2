"""pyproject.toml can find packages or name them, but not both. The shipped data needs a name."""

from setuptools import find_packages, setup

setup(packages=[*find_packages(include=["ai*", "game*", "neurocade*"]), "game._data"])
