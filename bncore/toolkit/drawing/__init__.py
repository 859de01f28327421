"""The picture of a network: box sizes, layout, routes and marks."""
