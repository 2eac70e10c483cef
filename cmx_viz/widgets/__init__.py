"""Explorers, one file each, on stock ipywidgets."""
