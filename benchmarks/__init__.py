"""Long runs that hold the toolkit to its targets: `python -m benchmarks.NAME`."""
