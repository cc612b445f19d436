"""The evenings of a campaign."""
