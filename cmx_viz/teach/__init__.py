"""Questions that mark themselves, worksheets, and the way to the lessons."""
