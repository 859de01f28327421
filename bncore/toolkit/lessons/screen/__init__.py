"""What the pages and the player share of a lesson on the screen."""
