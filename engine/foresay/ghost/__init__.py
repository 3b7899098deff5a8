"""Chooses each step of a ghost, and judges its chance of being right."""
