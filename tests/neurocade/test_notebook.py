"""docs/notebook.ipynb, run by a real Jupyter kernel."""

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

import neurocade
from neurocade.game.core.paths import SOURCES


@pytest.mark.slow
def test_the_notebook_trains_exports_and_shows_an_agent(tmp_path):
    notebook = nbformat.read(SOURCES / "docs" / "notebook.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    pupil = neurocade.evaluate("snake", str(tmp_path / "pupil.safetensors"), games=20, size="8x8")
    assert pupil.summary["progress"]["mean"] > 0.4
    with Image.open(tmp_path / "pupil.gif") as clip:
        assert clip.n_frames > 20
