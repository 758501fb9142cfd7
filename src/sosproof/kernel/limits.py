"""What the kernel will take on. It must run alone, so these stand apart from runtime/limits.py."""

# Games
MAX_N = 10_000
MAX_ROWS = 32
MAX_LETTERS = 4
MAX_TARGETS = 64  # of one game, with its forbidden words
MAX_TARGET = 64  # letters in one target
MAX_PERIOD = 5040  # of a set of lengths

# Certificates
MAX_BYTES = 256 << 20  # of the file, and of the JSON text in it
MAX_VALUES = 10_000_000  # parsed JSON takes far more memory than its text
MAX_NESTING = 200
MAX_STEPS = 100_000
COMPRESS_FROM = 16 << 10  # bytes

# Checks of values
MAX_DFA_STATES = 500_000
MAX_TRACKED_STATES = 30_000_000  # the sizes of the subsets in one subset construction, summed
PLAIN_TRACKED_STATES = 30_000  # after these, a subset drops the states that it can do without
MAX_COMPARED_PAIRS = 1_000_000  # of states; to find those
SUBSET_COMPARISONS = 3_000_000  # then dropping ends, since among nim sums no state can stand for another
COMPARISONS_PER_DROP = 1000  # further ones, which each dropped state earns
SAMPLED_WORDS = 10_000  # on which two states are compared first
PLAIN_MERGING_ROUNDS = 16  # a DFA that needs more probably counts
MAX_MERGING_ROUNDS = 200  # after these, a DFA stays as large as it is
MAX_COVER = 5000  # words listed to cover a family of targets
CACHED_TABLES = 32  # of replies, which were accepted and are not followed again
CACHED_PARTS = 1 << 15  # whose moves are kept; any others are listed again

# Claims with formulas
MAX_PARTS = 50_000  # of one formula
MAX_DEPTH = 100
MAX_NUMBER = 10_000
MAX_MODULUS = 64
MAX_PATTERN = 200
MAX_MARKS = 4  # memories that one automaton literal reads
MAX_RULES = 500  # of one strategy
MAX_MEMORIES = 16
MAX_MOVES = 1000  # in "within k moves"

# Explicit search
MAX_SOLVED_CELLS = 12  # empty cells, for plain minimax
MAX_ENUMERATED_CELLS = 15  # where every board is listed
MAX_SEARCHED_STATES = 12_000_000  # about 4 GB

# Encodings
MAX_OPTIMAL_CELLS = 8
MAX_LOWERED_CELLS = 2_000_000  # cell terms, once all cases are written out
CACHED_NODES = 1 << 15
CACHED_CLAIMS = 16  # whose formulas are kept
MAX_GATES = 20_000_000
MAX_AUTOMATON_STATES = 400_000
EARLY_AUTOMATON_STATES = (10_000, 60_000)  # past each, only the part of an automaton that matters is tried
MAX_AUTOMATON_TRANSITIONS = 48 * MAX_AUTOMATON_STATES
MAX_AUTOMATON_VARIABLES = 8
MAX_AUTOMATON_MOVES = 12  # in "within k moves"
MAX_LENGTHS_BEFORE_REPEAT = 5000
