"""What a visitor has open, its undo history and its stored forms."""
