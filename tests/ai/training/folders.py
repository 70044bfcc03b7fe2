from neurocade.ai.training.run_folder import LOCK


def contents(folder):
    """Every file of a run, by name."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != LOCK}
