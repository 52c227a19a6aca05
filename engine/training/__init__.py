"""Losses, optimisers, and the loop that lowers one with the other."""
