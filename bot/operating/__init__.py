"""What whoever hosts the bot runs. Its lines are for them, and so in plain English."""
