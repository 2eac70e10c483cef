"""What the plots share in matplotlib: painting scenes, chart frames and room."""
