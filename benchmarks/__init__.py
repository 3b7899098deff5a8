"""Times each feature through each interface. docs/speed.md has the method and the figures."""
