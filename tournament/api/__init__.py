"""The read-only JSON API, for broadcasters and club sites."""
