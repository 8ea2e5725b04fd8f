"""Jinja2 text: briefings, the quick reference and reports."""
