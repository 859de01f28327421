"""The limits of lessons."""

LESSON_STEPS = 100  # Steps in a lesson
LESSON_CHARACTERS = 500_000  # Characters in all its scenes and texts; it is saved at every click
CAPTION_CHARACTERS = 2_000  # Characters in a step's caption, or in its explanation
LESSON_LINE_CHARACTERS = 200  # Characters in a lesson's title or name, or in a choice
LESSON_CHOICES = 8  # Choices in a step's question
HOSTED_LESSONS = 200  # Lessons that are served from a host's folder, in the order of their names
HANDOUT_NODES = 40  # Nodes in a graph that a handout draws
HANDOUT_QR_CHARACTERS = 600  # Characters in a step's link that a handout prints as a QR code
HANDOUT_CELLS = 200  # Numbers in a network whose tables a handout prints
