"""The limits on student code that a course cannot change. docs/limits.md states them."""

MB = 2**20

GRACE_SECONDS = 1  # after a limit, for the code to say where it was before it is killed
WALL_SECONDS = 240  # the backstop for one call, unless 30 times its limit is more
THREADS = 64
OPEN_FILES = 64
FILE_SIZE = 32 * MB
SCRATCH_SIZE = 128 * MB
SCRATCH_FILES = 2000
PRINTED_CHARACTERS = 2000
WATCHED_CALLS = 50
REPLY_SIZE = 16 * MB
EXACT_REPLY_SIZE = 64 * MB  # an imported test reads whole variables
REPLY_ITEMS = 2_000_000
BATCH_REPLIES = 2  # all the replies to one batch may be as large as this many
