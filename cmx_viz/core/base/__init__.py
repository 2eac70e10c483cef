"""What all of core shares: types, messages, notes, stories and classes."""
