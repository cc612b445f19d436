"""Starting, showing, running and ending a campaign."""
