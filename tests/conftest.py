import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "WINDIR" in os.environ:  # off the screen, Qt finds no fonts there by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which is not part of the project."""
    folder = os.environ.get("FITSCOPE_DATA")
    if not folder:
        pytest.skip("FITSCOPE_DATA does not name a folder of public data")
    return Path(folder)


@pytest.fixture(scope="session")
def rounds():
    """How many rounds a randomised test makes. FITSCOPE_ROUNDS asks for a long run."""
    return lambda usual: int(os.environ.get("FITSCOPE_ROUNDS", usual))
