"""NEAT (Stanley and Miikkulainen, 2002), through neat-python."""
