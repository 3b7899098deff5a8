"""Fits the mixture's weights and the gate on people whom the model has not seen."""
