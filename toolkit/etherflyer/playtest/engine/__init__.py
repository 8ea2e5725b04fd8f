"""The game as the simulator plays it.

This is plain Python that `jit.compiler` hands to Numba. It also runs as it stands, on NumPy
records, which is how a `Commander` plans a move without compiling.
"""
