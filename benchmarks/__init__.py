"""FitScope beside its peers. `python -m benchmarks` runs them all and prints Markdown."""
