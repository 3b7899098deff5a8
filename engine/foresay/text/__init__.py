"""From files to texts, and from texts to tokens."""
