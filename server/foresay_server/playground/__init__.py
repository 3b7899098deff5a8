"""One page that shows the engine at work, served from here or exported to run by itself.

page/ is the page. It reaches session.py through an engine.js: the one in served/ goes by HTTP to
server.py, and the one in exported/ goes to Pyodide in a worker.
"""
