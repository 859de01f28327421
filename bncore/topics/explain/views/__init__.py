"""Each part of an explanation as sentences, a chart and its working."""
