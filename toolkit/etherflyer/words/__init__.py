"""Wording that every layer shares: figures, quotations, suggestions and templates."""
