"""Limits on homework."""

HOMEWORK_TASKS = 30  # Tasks in an assignment
TASK_POINTS = 1_000  # Points for one task
TASK_CHARACTERS = 4_000  # Characters in the lecturer's words for a task or an assignment
TASK_SCENE_CHARACTERS = 60_000  # Characters in the scene that a task was made from
KEPT_ANSWERS = 400  # Tasks whose answers a student's scene keeps; the oldest go
ASSIGNMENT_BYTES = 4 * 2**20  # An assignment's file
HAND_IN_BYTES = 256 * 2**10  # One hand-in
HAND_INS = 2_000  # Files marked at once, and files in one ZIP
UNPACKED_BYTES = 16 * 2**20  # Those files together, unpacked
MARKING_SECONDS = 600  # The marking of a class on the page
MOODLE_VARIANTS = 50  # Variants of a task in Moodle XML
