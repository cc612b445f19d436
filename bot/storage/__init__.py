"""Everything that touches the database. It knows nothing about either game."""
