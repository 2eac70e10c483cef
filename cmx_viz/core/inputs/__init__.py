"""The one input layer, behind every entry point."""
