"""Numbers: reading input, counting and computing. Nothing here draws."""
