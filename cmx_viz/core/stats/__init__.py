"""Intervals and tests on plain numbers. Nothing here knows a matrix or a sweep."""
