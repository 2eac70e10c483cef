"""Seeded simulations of the intervals and the verdicts. All of their data is simulated."""
