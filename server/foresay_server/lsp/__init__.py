"""The language server. `server.serve` is the way in."""
