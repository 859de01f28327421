"""What topics are built from. Nothing here knows a topic by name."""
