"""The sources of evidence, and their mixture."""
