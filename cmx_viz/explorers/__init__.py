"""The explorers as models, one file each. None of them knows what shows it."""
