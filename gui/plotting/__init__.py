"""Plots, their axes and legends, and the items drawn on them."""
