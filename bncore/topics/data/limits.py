"""Limits of the Data page."""

PAGE_DATA_BYTES = 64 * 2**20  # An uploaded table of cases, unpacked
PAGE_DATA_CELLS = 6_000_000  # Its rows × columns
EARLIER_FILE_BYTES = 8 * 2**20  # Earlier uploads that are kept for Undo, for each visitor
TYPED_ROWS = 100  # Rows of a table typed on the page
TYPED_COLUMNS = 12  # Its columns
SIMULATED_ROWS = 100_000  # Cases simulated on the page
LEARNING_SECONDS = 300  # Learning, or a cross-validation, on the page
STEPPED_COLUMNS = 20  # Columns in a search that can be stepped through
