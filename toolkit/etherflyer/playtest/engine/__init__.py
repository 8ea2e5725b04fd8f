"""The game as the simulator plays it.

This is plain Python that `playtest.compiler` hands to Numba. It also runs as it stands, on NumPy
records, which is how `advise` plans one turn without compiling.
"""
