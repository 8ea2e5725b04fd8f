"""Compiling the simulator with Numba."""
