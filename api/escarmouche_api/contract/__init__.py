"""OpenAPI and AsyncAPI, generated from the routes and the types that serve them."""
