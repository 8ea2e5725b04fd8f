"""A file of routes for each of the page's jobs."""
