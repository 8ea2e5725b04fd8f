"""Reading and writing what players keep on disk."""
