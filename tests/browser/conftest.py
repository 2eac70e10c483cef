import os

import pytest
from lab import BROWSER, jupyter_lab


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    if BROWSER is None:
        stop = pytest.fail if os.environ.get("CMX_REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need Chromium or Chrome on PATH, or its path in CMX_BROWSER.")
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
