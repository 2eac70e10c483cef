"""Geometry, words and colours of each view, computed once for figures and markup alike."""
