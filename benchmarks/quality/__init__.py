"""Measures of what is suggested and filtered, not of speed. Each module is a command."""
