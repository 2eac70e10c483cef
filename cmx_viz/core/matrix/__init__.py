"""The confusion matrix: the value, the ways to make one, and its intervals."""
