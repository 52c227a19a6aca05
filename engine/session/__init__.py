"""What a window has open: the project, its edits and undo, and the thread that owns them."""
