"""Limits on cases and on learning from them."""

DATA_BYTES = 256 * 2**20  # A file of cases, packed or unpacked
WORKBOOK_BYTES = 64 * 2**20  # An XLSX file, unpacked
DATA_ROWS = 1_000_000  # Rows of cases
DATA_COLUMNS = 2_000  # Columns of cases
DATA_CELLS = 50_000_000  # Rows × columns
COLUMN_STATES = 100  # Different texts in a column that becomes a node unasked
BINS = 50  # Bins of one column
SEARCH_COLUMNS = 300  # Columns whose arcs are learned, by a search or as a tree
SEARCH_STATES = 3_000  # States of those columns together
SEARCH_BYTES = 200 * 2**20  # Rows × states in a search; eight times as much for weighted rows
SEARCH_WORK = 20_000_000_000  # Bytes counted in one search; past this, it keeps its best graph
EM_ROUNDS = 1_000  # Rounds of EM
EM_CELLS = 40_000_000_000  # Cells computed in all rounds of one run of EM
FOLDS = 20  # Folds of a cross-validation
