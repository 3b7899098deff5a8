class ForesayError(Exception):
    """A fault that the user can remedy. The message names the cause and is shown as it is."""
