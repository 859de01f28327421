"""The Teach page, and its part of the Share menu."""
