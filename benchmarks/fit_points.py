"""Fits the points formula to the admirals' results, and tests the one in rules/points.py.

    python -m benchmarks.fit_points fit      prints the weights that fit best
    python -m benchmarks.fit_points check    prediction on fresh fleets, and the hunt for abuse

Points are also victory points, so a new formula changes the games a little: fit, round the
weights into rules/points.py, and fit again until they stand still.
"""
