"""What is printed for the table, an aid to a file."""
