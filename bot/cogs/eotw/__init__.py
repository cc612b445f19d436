"""The End of the World at the table."""
