"""Parts that views, panels and dialogs are made of."""
