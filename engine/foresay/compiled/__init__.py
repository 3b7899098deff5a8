"""A model file, mapped and queried in place."""
