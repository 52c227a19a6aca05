"""The training engine: everything that FitScope does without a window."""
