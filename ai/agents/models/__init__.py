"""Models: networks that were made elsewhere, and give a number for each action of an environment.

Unlike our own networks, they play from Python: through onnxruntime, or as a neat-python genome.
"""
