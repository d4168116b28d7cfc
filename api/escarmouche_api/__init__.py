"""The ways in: HTTP routes, the socket, the command line, the Python client and the browser table."""
