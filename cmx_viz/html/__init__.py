"""Markup: HTML and SVG."""
