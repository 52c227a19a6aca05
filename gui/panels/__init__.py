"""The cards around the plots, through which the user changes things."""
