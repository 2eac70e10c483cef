"""Shows any explorer or check in a notebook, on stock ipywidgets."""
