"""Data and stories to teach with, offline. Each names its source, or says that it is simulated."""

from cmx_viz.examples.published import mammography, rain, rain_days
from cmx_viz.examples.simulated import airport, smudged_digits

__all__ = ["airport", "mammography", "rain", "rain_days", "smudged_digits"]
