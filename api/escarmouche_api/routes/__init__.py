"""The HTTP routes: thin controllers over the service."""
