"""The learning algorithms. Each folder declares its LearnerSpec in its __init__.py."""
