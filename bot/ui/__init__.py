"""Cards and charts, as plain values."""
