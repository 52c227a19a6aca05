"""What a window has open: the work, its edits and undo, and the thread that owns them."""
