"""One folder a page. Topics do not import one another; what two need is in the toolkit."""
