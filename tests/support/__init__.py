"""The harness and the fakes. Nothing here is a test."""
