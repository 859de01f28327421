"""Pictures, tables and sentences for the robot."""
