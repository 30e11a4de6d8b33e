import warnings
from pathlib import Path

import most_visited as mv
import pytest


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    # The tests of warnings ask for them again.
    warnings.simplefilter("ignore", mv.DataWarning)
