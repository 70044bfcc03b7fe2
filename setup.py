"""Lists the packages. `game`, `ai` and the shipped data are installed inside `neurocade`."""

from setuptools import find_packages, setup

inner = [f"neurocade.{name}" for name in find_packages(include=["ai*", "game*"])]
setup(packages=[*find_packages(include=["neurocade", "neurocade.cli*"]), *inner, "neurocade._data"])
