"""Where the Inference page refuses."""

WORKSHEET_ENTRIES = 3_000  # Clicks and cells that "Do it yourself" keeps for one network
WORKSHEET_CHARACTERS = 1_000  # Characters in one of its cells
TYPED_SAMPLE_NODES = 30  # Nodes in a sample that is drawn by hand
TYPED_SAMPLES = 200  # Samples that are typed in
TYPED_RANDOMS = 1_000  # Random numbers that are typed in for them
TYPED_SAMPLE_CHARACTERS = 100_000  # Characters in the list of typed samples
