"""The sweep: scores ranked once, and all that is read from them."""
