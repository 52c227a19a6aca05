"""The error surface: the loss over two parameters, as contours or as a solid."""

from gui.views.surface.view import SurfaceView

__all__ = ["SurfaceView"]
