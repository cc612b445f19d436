"""What all cogs share: the call, cards, buttons, pickers and delivery."""
