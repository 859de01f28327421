"""Every limit on size and time. `python -m docs.limits` lists them in docs/limits.md."""

import os

# Networks
NODES = 12_000  # Nodes in a network
STATES = 1_000  # States of one node
NAME_CHARACTERS = 200  # Characters in the name of a node or a state
TABLE_CELLS = 2_000_000  # Numbers in one node's table
NETWORK_CELLS = 5_000_000  # Numbers in all tables
EDITOR_CELLS = 400  # Cells on one page of the table editor
DRAFTS = 20  # Tables with half-typed rows, for each visitor

# Files
FILE_BYTES = 32 * 2**20  # A file, packed or unpacked
FILE_NESTING = 64  # XML elements or blocks inside one another
FILE_ITEMS = 500_000  # XML elements; statements outside tables; and states and arcs together
JSON_ITEMS = 1_000_000  # JSON lists, objects and strings; each row of a table is a list
XML_DECLARED_ATTRIBUTES = 1_000  # Attributes declared in a DOCTYPE
CODE_BYTES = 100_000  # A script shown on the page; a longer one is only downloaded

# Inference
MEMORY_BYTES = int(os.environ.get("BNCORE_MEMORY_MB", "256")) * 2**20  # The tables of one answer
CELLS_PER_BYTE = 8  # Cells computed for one answer, for each byte of its budget; this bounds time
HOPELESS_CELLS = 2**48  # Cells in a table at which planning gives up
SPLIT_SIZE = 100_000  # Nodes and arcs planned while looking for sub-networks that fit the budget
QUERY_VARIABLES = 16  # Variables asked about at once
QUERY_CELLS = 100_000  # Combinations of their states
ENUMERATION_ENTRIES = 1_000_000  # Table entries that enumeration multiplies, over all terms
EXACT_CELLS = 50_000  # Fractions read and computed for one answer
EXACT_DIGITS = 2_000  # Digits in a numerator or denominator
BEST_ORDER_VARIABLES = 12  # Hidden variables in a search for the best order
BEST_ORDER_NODES = 100  # Nodes in that question, the observed ones included
ORDER_CELLS = 10**36  # Cells in the largest table of an order whose cost is still worked out
SAMPLES = 10_000_000  # Samples in one run
SAMPLE_CELLS = 1_500_000_000  # Numbers handled in one run, so a large network gets fewer samples
SAMPLE_BATCH_BYTES = 64 * 2**20  # The samples held at one time
GIBBS_UPDATES = 300_000  # Sweeps × (nodes + arcs); a large network gets more, shorter chains
GIBBS_START_BATCHES = 20  # Batches of weighted samples tried for a possible starting point

# The drawing
DRAWN_STATES = 60_000  # States in a network; past this, nodes are drawn without rows
DRAWN_ARCS = 60_000  # Arcs; past this, only the shortest are drawn
THOROUGH_LAYOUT_POINTS = 700  # Nodes plus the layers that arcs enter; past this, fewer passes
LAYOUT_POINTS = 3_500  # The same count; past this, a simpler layout without Graphviz
LAYOUT_ARCS = 1_500  # Arcs; past this too, the simpler layout
ROUTED_SIZE = 700  # Nodes and arcs; past this, all arcs are straight
ROUTE_OBSTACLES = 24  # Boxes near one arc; with more it stays straight
ROUTING_WORK = 25_000  # The squares of those numbers of boxes, summed over all routed arcs

# The Inference page
SHOWN_STEPS = 5_000  # Steps shown; past this or the next two, the answer comes without them
SHOWN_CELLS = 1_000_000  # Cells in all the tables of one elimination
SHOWN_ENTRIES = 50_000  # Table entries in all the terms of one enumeration
SOLUTION_NUMBERS = 6_000  # Numbers in one worked solution
STEP_ROWS = 12  # Rows of a table that a step shows whole
STEP_PAGE_ROWS = 8  # Rows on one page of a longer one
STEP_NODES = 12  # Nodes in the picture beside a step; of more, those nearest to the step
EVIDENCE_CHOICES = 10_000  # "Node = state" pairs in one list; with more, the node is chosen first
WATCHED_CELLS = 2_000  # Combinations of the asked states whose estimates are followed
WATCHED_SHARE = 10  # The page draws one in so many of the samples that the library allows
WATCHED_SECONDS = 4  # A longer run of a sampler stops where it is, and says so

# The Robot page
ROBOT_COLUMNS = 30  # Columns of a world
ROBOT_ROWS = 20  # Rows of a world
ROBOT_CELLS = 400  # Cells of a world
ROBOT_STEPS = 1_000  # Steps in one run
ROBOT_STRIDE = 1_000  # Cells in one move
ROBOT_SCRIPT_CHARACTERS = 20_000  # Characters in a script
ROBOT_SEED = 999_999  # The true robot's largest seed
ROBOT_EXACT_VALUES = 4_000  # Cells × steps in exact fractions; past this, decimals
ROBOT_EXACT_DIGITS = 600  # Digits that those fractions could grow to
ROBOT_NETWORK_CELLS = 200_000  # Numbers in a run that is opened as a network
ROBOT_SOLUTION_VALUES = 3_000  # Cells × steps in a worked solution
ROBOT_HISTORY_ROWS = 12  # Steps of the history shown round the current one

# Bayes' rule, joint tables and independence
HYPOTHESES = 100  # Hypotheses in a puzzle
OBSERVATIONS = 6  # Observations, one on top of another
PEOPLE = 1_000_000  # Cases in the crowd that Bayes' rule is told with
PEOPLE_SQUARES = 10_000  # Squares drawn; in a larger crowd a square stands for several cases
JOINT_CELLS = 512  # Cells of a joint table
JOINT_VARIABLES = 12  # Its variables
JOINT_STATES = 64  # States of one of them
EVENT_CHARACTERS = 2_000  # Characters in a question
EVENT_NESTING = 30  # Brackets and nots inside one another
LISTED_PATHS = 20  # Paths listed between two nodes
PATH_STEPS = 30_000  # Steps of the search for more paths
COMPARED_CELLS = 10_000  # Combinations of the two compared nodes' states
COMPARISON_BYTES = 64 * 2**20  # The memory budget of one comparison

# Practice
CALCULATION_CHARACTERS = 200  # Characters in one typed answer
CHECKED_ROWS = 2_000  # Combinations of the asked states, in a question whose answer is checked
CHECKED_BELIEFS = 60_000  # Cells × steps, in a robot's run whose answer is checked
REPLAY_SECONDS = 2  # No further slip is replayed after this
REPLAY_BYTES = 16 * 2**20  # The memory budget of one replay
SLIP_VARIANTS = 40  # Places where one slip is tried; with more, chance alone would find a fit
WORKSHEET_FACTORS = 24  # Factors offered at once in "Do it yourself"
WORKSHEET_CELLS = 48  # Cells in a factor that is filled in by hand
WORKSHEET_READ_CELLS = 200  # Cells in a factor that it is made from, and in their product
EXERCISE_SEED = 2**32 - 1  # The largest seed
SHEET_VARIANTS = 100  # Variants on one sheet

# Hosting, links and autosave
CACHE_BYTES = 96 * 2**20  # The cache that all visitors share
CACHE_ENTRIES = 1_500  # Values in it, so that a class's small edits stop filling it early
UNDO_BYTES = 8 * 2**20  # Undo, for each visitor; the last step always stays
TYPED_ENTRIES = 100  # Refused entries, and answers to check, that a scene keeps; the oldest go
REFUSED_CHARACTERS = 20_000  # Characters in a refused entry that stays in its box
UNDO_STEPS = 200  # Steps of undo
HEAVY_JOBS = 1  # Heavy jobs running at once; each visitor has one place in the queue
HEAVY_WAIT_SECONDS = 20  # The wait for a turn, before the visitor is told that the server is busy
LINK_CHARACTERS = 8_000  # Characters in a whole address; web servers refuse much more
LINK_BYTES = 2**20  # A link's scene, unpacked
QR_CHARACTERS = 1_500  # Characters in a QR code; a denser one does not scan from a screen
AUTOSAVE_CELLS = 1_000_000  # Numbers in a network that is saved in the browser
AUTOSAVE_CHARACTERS = 2_000_000  # Characters in it when packed; a browser stores about 5 million
AUTOSAVE_SLOTS = 10  # Tabs whose scene is kept, of each kind; My work itself has no such limit
