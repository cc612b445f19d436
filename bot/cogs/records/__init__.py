"""What is on record: the log, undo, exports, erasure and housekeeping."""
