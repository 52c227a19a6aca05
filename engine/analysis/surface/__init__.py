"""The error surface: the loss over a plane of parameters, and what is drawn on it."""
