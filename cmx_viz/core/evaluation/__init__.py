"""What takes matrices and sweeps alike: comparing models, and accepting either input."""
