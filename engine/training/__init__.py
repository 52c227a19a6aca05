"""Losses, optimisers, the training loop, and the run that can be edited and rewound."""
