"""Where assets/senses.yaml keeps the plain words for each kind of senses."""

from ai.senses.catalog import Senses


def glossary_of(senses: Senses) -> str:
    """The name of the section that has words for `senses.parts`."""
    if senses.window:
        return f"{senses.role}_grid"
    return senses.role if senses.name == "moves" else senses.name
