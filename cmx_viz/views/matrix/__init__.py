"""The picture of a matrix, at every size."""
