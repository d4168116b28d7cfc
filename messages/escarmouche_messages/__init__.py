"""The bodies and frames that the service and its clients exchange. It imports neither."""
