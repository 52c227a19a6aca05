"""From a file to the numbers that a function trains on."""
