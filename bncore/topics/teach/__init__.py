"""Building a lesson from the scenes of any page."""
