"""What the explorers are made of."""
