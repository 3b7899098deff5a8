"""Other views of the same engine: word lists, explanations, a summary."""
