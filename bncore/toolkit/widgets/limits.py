"""Limits on jobs."""

WORKERS = 2  # Worker processes for heavy jobs; the second starts only while the first is busy
WORKER_IDLE_SECONDS = 30  # A worker that has had no job for this long ends, and frees its memory
JOB_SECONDS = 60  # One heavy job, unless its page says otherwise
JOB_WAIT_SECONDS = 120  # The wait for a worker, before the visitor is told that the server is busy
PRIVATE_BYTES = 64 * 2**20  # Results kept for one visitor alone; the latest always stays
