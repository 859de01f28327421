"""Documents and figures for the Data page."""
