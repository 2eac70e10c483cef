"""Finished tables: their labels, totals and shares."""
