extends: [recommended-strict]
apis:
  http:
    root: ../../../openapi/openapi.json
    rules:
      # The probes, the metrics and the contracts refuse nobody.
      operation-4xx-response: off
      # It does not follow `x-websocket-frames`. Spectral does, and checks this.
      no-unused-components: off
  socket:
    root: ../../../openapi/asyncapi.json
    rules:
      # A token is optional, and comes in a frame, for which AsyncAPI has no security scheme.
      security-defined: off
