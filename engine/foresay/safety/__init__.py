"""What is never stored or offered: secrets and profanity."""
