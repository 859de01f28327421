"""What people type and paste into a table of numbers."""
