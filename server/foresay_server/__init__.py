"""Front ends of the engine: the language server and the command line."""
