"""Counting the layouts that fit a view, exactly."""
