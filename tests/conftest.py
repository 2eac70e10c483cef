"""Its presence puts this folder, with its shared helpers, on the import path."""
