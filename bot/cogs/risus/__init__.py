"""酒吧Risus at the table."""
