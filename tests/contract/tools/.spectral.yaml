extends: ["spectral:oas", "spectral:asyncapi"]
rules:
  # Each operator runs a service of their own, so there is nobody to name.
  info-contact: off
  asyncapi-info-contact: off
  # The socket's few operations need no grouping.
  asyncapi-3-tags: off
  # More tools read 3.0 than 3.1, and the contract needs nothing of 3.1.
  asyncapi-latest-version: off
