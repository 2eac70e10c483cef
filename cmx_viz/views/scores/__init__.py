"""The picture of two classes' scores."""
