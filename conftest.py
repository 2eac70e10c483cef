import matplotlib
import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import cmx_viz

matplotlib.use("agg")
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _names_and_tidy_figures(doctest_namespace):
    doctest_namespace.update(cmx=cmx_viz, np=np)
    yield
    import matplotlib.pyplot as plt

    plt.close("all")
