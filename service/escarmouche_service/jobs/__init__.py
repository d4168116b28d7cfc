"""Work that does not run in a request: helper processes and background tasks."""
