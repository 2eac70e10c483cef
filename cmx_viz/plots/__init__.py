"""matplotlib figures, one file a picture."""
