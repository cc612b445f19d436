"""An evening as a story to post: plain values in, replay.html and replay.md out."""
