"""What a request must look like, and what a client is told when it does not."""
