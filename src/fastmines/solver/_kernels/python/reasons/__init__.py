"""The steps that settle a view's cells."""
