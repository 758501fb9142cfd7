"""The limits and tuning options, in one table. The kernel runs alone, and so has its own: kernel/limits.py.

None of these can change a verdict, only whether one is reached. Searches count work where they can, and not
seconds, so that a slow machine finds the same proof. docs/reference.md lists the limits that users meet.
"""

# Source text
MAX_FILE_BYTES = 2_000_000
MAX_IMPORT_DEPTH = 20
MAX_WORD = 80  # characters
MAX_NESTING = 80  # of a formula as typed
MAX_BLOCK_TOKENS = 200_000  # words and signs of one definition, game, strategy or claim
NORMALISED_AT_ONCE = 500  # characters; Unicode's normal form takes quadratic time on a pile of accents
MAX_PROBLEMS = 50  # reported at once
MAX_UNCLOSED_QUOTES = 4  # for each, the file is read again; past them, no name in it is trusted
EXCERPT_CHARACTERS = 110  # of the line that is shown with an error
MAX_CHECKED_TERMS = 200_000  # for one block, with its definitions
MAX_CONSTANT = 10**12  # along the way; a constant that is used must be far smaller
MAX_LOWERED_TERMS = 100_000  # for one line
MAX_CELL_PARTS = 1000  # the branches of one cell's conditions
SAMPLE_SQUARE = 3  # the n at which text about an n-by-n board is checked where it is declared
MAX_LAPS = 200  # that a number may go round a ring
MAX_CONDITIONS = 8  # tried for being never true; each costs a search

# Proofs and their cross-checks. Sizes are in cells, unless they say otherwise.
# proof/schedules.py has the seconds of each engine's turn.
SAT_CELLS = 16  # SAT is quick up to here; it covers so much of an endless claim
WINNING_SAT_CELLS = 20  # the same for a win on one row, since SOS is won from 16 on
EXPLICIT_CELLS = 10  # explicit search covers so much of an endless claim
LISTED_VALUE_CELLS = 8  # and so much of one about the values of positions
SEARCHABLE_CELLS = 36  # beyond this, explicit search gets no turn unasked
COUNTED_COLUMNS = 32  # an inferred invariant tells so many lengths apart
PLAYOUT_LENGTHS = 8  # the smallest open n, at which a failing play is sought
PLAYOUT_CELLS = 100  # on a larger board, only a stretched play is tried
RANDOM_PLAYOUTS = 300  # of each kind, on one board
COMPARED_PLAYS = 20  # of so many failing ones, the shortest is shown
STRETCH_PERIOD = 12  # a stretch adds a multiple of this, so n keeps its remainders by 2, 3, 4 and 6
FIRST_LOOK_CELLS = 8  # SAT looks for a counterexample here before the automata start
MAX_FALLBACK_CELLS = 64  # a failed induction is unrolled up to this size
UNROLLED_WIN_CELLS = 12  # beyond this, a win without an invariant is too slow to unroll
SHORT_PLAY = 6  # moves; tried where whole games are too slow to unroll
SEARCH_CELLS = 12  # how far `by search` solves a game, given endlessly many n
UNASKED_SEARCH_CELLS = 10  # where a proof has a gap, minimax looks this far for a refutation
UNASKED_DISCOVERY_SECONDS = 60  # of processor time, for a claim that names no method
DISCOVERY_SECONDS = 900  # for `by discover`; the slowest game that the atlas settles takes a few minutes
SHOWN_GAME_CELLS = 20  # a refuted value comes with a game of best play up to here
TABLE_CELLS = 14  # up to here a value gets a table of replies, and not facts about parts
MAX_MEMBERS = 2100  # of a family that is checked target by target
CHECKED_MEMBERS = 64  # of an endless family, by minimax
MEMBER_CELLS = 8  # how far minimax checks the shortest members of an endless family
CROSS_CHECK_CELLS = 10
CHECK_SECONDS = 10  # of processor time, for one cross-check
SAT_CHECK_SECONDS = 60  # SAT goes furthest
SEARCH_CHECK_SECONDS = 3  # for one n of explicit search, of which the next takes several times as long
COSTLY_CELLS = 8  # cross-checks stop here if formulas look ahead or hold an automaton
CROSS_CHECK_STATES = 12_000  # explicit search goes on to the next n only below this many positions
MINIMAX_CELLS = 14  # of a cross-check, for a claim that has no smaller board
MAX_POSITION_CELLS = 7  # of a cross-check that lists every board

# Diagnoses and goals. They come after the verdict, and never change it.
RATION = 20_000  # of search, for a play's values and again for its better moves; about half a second
CELLS_PER_PLAY = 32  # making a move costs one more unit of the ration for so many cells
CELLS_PER_MOVE = 2  # and listing the legal moves one for so many empty cells
MAX_CLAUSES = 40  # parts of one formula that are explained
REACHING_WORK = 100_000  # cells of the positions visited, to see whether a real play reaches a board
GOAL_SECONDS = 5  # of processor time, for each search that says more of an unfinished proof
LONGEST_SUGGESTION = 400  # characters; a longer invariant is not offered
LONGEST_SHOWN_INVARIANT = 2000  # characters; a longer one is only in the JSON

# SAT and z3
SAT_SLICE_CONFLICTS = 5000  # after so many, a solver whose turn is timed looks at the clock
PIECEWISE_COLUMNS = 100  # from here on, a solver for each stretch saves more than it costs
RECENT_CELLS = 21  # and so does one for the latest round
STRETCH_COLUMNS = 24
MARGIN_COLUMNS = 12  # by which stretches overlap
MAX_SIGNALS = 100  # with more, the claim is not local, and the whole solver takes over
MAX_PROPOSALS = 200  # for one question
GUESSING_CELLS = 9  # below this, guessing costs more than it saves
PARITY_STRIDE = 2  # cells between the prefixes whose parity is guessed
MISSING_WORD_LENGTH = 3  # of the words whose absence is guessed
Z3_CHECK_EFFORT = 200_000  # in a cross-check
Z3_EFFORT = 20_000_000  # in z3's own count of work

# Exact search
DEFAULT_MEMORY = 1 << 30  # bytes; any laptop can spare this
MINIMAX_ENTRY_BYTES = 300  # a key and its place in a dict, on a board of up to about 200 cells
WINDOW_SEARCH_CELLS = 64  # minimax on windows recurses for each move
MASK_WIDTHS = (64, 256, 512)  # each is compiled when first needed; a longer board is searched uncompiled
UNCOMPILED_WORK = 6000  # nodes times cells; about as long as Numba takes to load
PYTHON_ENTRY_BYTES = 200  # of an uncompiled table, beside the masks
CALLS_PER_CELL = 4  # how deep an uncompiled search may recurse
SEARCH_STACK_BYTES = 1 << 28  # wide masks make large frames; only what is used is touched
FIRST_SLICE = 2000  # nodes; most positions are settled within it
LONGEST_SLICE_WITHOUT_THREAD = 16_000  # nodes; Ctrl-C can wait that long
ADVICE_GROWTH = 4  # a move that is not yet decided gets so many times the nodes in its next turn
GROWTH_DEPTH = 7  # the moves searched on a growing board, unless a depth is given
TELLING_RUN = 12  # a period of nim values is named if it covers so many, or half of them
LISTED_CELLS = 8  # `find` leaves larger boards to the SAT solver

# Automata. Work is counted in transitions built.
MAX_SET_STATES = 500_000  # takes some hundred MB
MAX_FORMULA_TRANSITIONS = 20_000_000  # of one automaton
MAX_FORMULA_VARIABLES = 8  # each doubles the alphabet
# At each size, a formula is built whole, and then only where needed.
FORMULA_STATES = (10_000, 60_000, 400_000)
UNCOMPILED_TRANSITIONS = 2_500_000  # about a second's worth, or twice as long as Numba takes to load
ROUNDS_PER_TRANSITION = 10  # so many rounds of minimising cost as much as building
PLAIN_ROUNDS = 12  # of Moore's algorithm; an automaton that needs more probably counts
WORDS_PER_SUBSET = 200  # on average, in compiled code; only what is used is touched
LEAST_COMPILED_STATES = 25  # a smaller table is minimised sooner than it is copied to an array
MAX_LAYERS = 5000  # keeps the period of a set of lengths within what a claim can state
STATE_COST = 12  # what a state costs beside its transitions, in transitions
CHEAP_STATES = 500  # a larger automaton takes more rounds to minimise, so its states cost more
MAX_COMPARED_STATES = 4000  # the table of inclusions is quadratic
MAX_SUBSETS = 60_000  # a larger pre-image is too large for the next step anyway

# Inference of a strategy's invariant
INFERENCE_WORK = 30_000_000
ATTEMPT_WORK = 12_000_000
FORMULAS_WORK = 4_000_000  # of an attempt without n-grams, which is cheap if it is any good
TALL_GRID_ROWS = 3
TALL_GRID_WORK = 12  # times as much for formulas, on so many rows or more
UNINDUCTIVE_CELLS = 8  # the induction may fail on these boards, which SAT settles
MAX_FORMULAS = 24  # each costs two products in every round
MAX_LITERAL_STATES = 2000  # a larger invariant takes the kernel too long
EDGE_COST = 6  # of one n-gram
SHORTENING_WORK = 1_500_000  # for a shorter invariant, once one is found
ABSENT_WORD_LENGTHS = (2, 3, 4)  # a shorter invariant may say that such words do not occur
MAX_ABSENT_WORDS = 48  # that a shorter invariant may choose from

# Discovery. synthesis/games/methods.py schedules its methods at two efforts.
TINY_CELLS = 6  # such boards are searched before anything is learned
BLOCKED_LETTERS = (3, 4, 5)  # no shorter word can be blocked, and longer ones are slow to learn
OPENING_LETTERS = 10  # no game in the atlas needs a longer opening
HELD_STATES = 300  # a larger union makes openings too dear
PART_ROUNDS = 150  # factors of a part get no hints from a learned automaton, so they need more rounds
LONGEST_PAIR_ON_A_RING = 8  # an automaton remembers a ring's first cells, at 3 states for each
CUT_LETTERS = 2  # that cut a ring open: the first move and one beside it
SEAM_WIDTHS = (3, 4)  # of the factors of a ring that begins with the first move
SEAM_ROUNDS = 150  # SSOO needs some 110 on an even ring
QUICK_FACTOR_WORK = 3_000_000  # for a first try at factors, on a tall grid or by parity on a ring
PLAIN_STRATEGY_CELLS = 7  # a plain strategy is played out on such boards before an invariant is sought
BYTES_PER_NODE = 96  # leaves the table so much room that it seldom forgets
MOST_SHORTENED = 10  # up to so many factors, it is cheap to look for the fewest
COUNTEREXAMPLES_PER_ROUND = 40  # clauses are cheap beside the automata of a round
LETTER_COST = 8  # against 1 for an empty cell: every game has the boards with few letters
SEARCH_ROOMS = (1 << 12, 1 << 16, 1 << 20)  # nodes; most searches are small, and clearing memory is slow
CHEAP_START_CELLS = 12  # an empty board up to here is cheap for the oracle
SURE_STARTS = 2  # failed starts in a row, after which no longer board is tried
NEAR_NODES, NEAR_NODES_PER_BOARD = 400_000, 20_000  # SSSO with SOOS needs a third of the first
SPARSE_COUNTEREXAMPLES = 100  # in a round of the learner that keeps only what replies need
FIRST_FORGETTING, FORGETTING_GROWTH = 20, 1.3  # states at which it drops its replies, and their factor
REMEMBERED_CELLS = 4  # of the begun windows of a grid; with more, one closure check takes minutes
PLAINLY_SEARCHED_BOARDS = 3**12  # at one n, in a game that has no compiled search
SMALL_AUTOMATON_ROUNDS = 300  # for the automata of one size
JUDGED_CELLS = 7  # empty ones; the learner of a small automaton is told the values of such boards
LESSONS_PER_ROUND = 4  # counterexamples for a small automaton; each adds the prefixes of all its replies
LEARNERS_CONFLICTS = 20_000  # for the automata of one size
LEARNERS_PREFIXES = 2000  # of the boards in its clauses; Col needs a tenth of that
LEARNERS_TABLE_BYTES = 1 << 24  # for the values of boards of one length
SIMPLE_PART_WORK = 96_000_000  # nodes times the width of the masks, for one kind of simple parts
TABLE_HORIZONS = (36, 48, 62, 94, 140, 254)  # the longest part while a period is sought
SHORT_HORIZON = 62  # fits the narrowest masks
LONG_RUN = 8  # a part with such a run is entered in a table with its whole family
TABLE_WORK = 20_000_000  # sums that are looked up for one table, times its longest part
TABLE_PATIENCE = (100, 2000, 20_000)  # nodes for a part that might be entered, in each round
TABLE_ENTRIES = 3000  # families and single parts; the atlas needs half of that
TABLES_FROM = 19  # a shorter line is cheaper to search than to bring into a table
TABLE_SET_STATES = 1000  # a table's larger set is too slow to check as a formula, or as a mirror image
SEARCHED_CELLS = 16  # exact values are searched this far where no proof was found
SEARCHED_RESTRICTED_CELLS = 9  # the same, for a game with a rule of its own
ATLAS_CELLS = 62  # of an open game; it fits the narrowest masks
ATLAS_SEARCH_SECONDS = 20  # for all the values of an open game
CONJECTURE_REPEATS = 3  # of a period, before the atlas suggests it
CONJECTURE_VALUES = 6  # at least so many must fit it

# Explaining a discovery. The limits on work keep a search that fails to a few seconds.
EXPLAINING_SECONDS = 10  # of processor time; it stops the kernel's automata, whose work has no such limit
SCREEN_LINES, SCREEN_COLUMNS = 50, 100
READABLE_FACTORS = 24  # a longer list explains nothing
PAIRED_CELLS = 8  # a pairing is played out on boards of up to so many
CHECKED_PAIRINGS = 2  # of those that pass; the kernel seldom refuses one
EXPLAINED_WIDTH = 4  # of a factor, or one more after a trap; with wider ones the learner does not converge
AVOIDANCE_ROUNDS, TRAP_ROUNDS = 110, 60
LEARNED_OPENING_LETTERS = 4  # where factors must be avoided too, each of its rounds builds the opening again
EXPLAINED_OPENING_STATES = 400  # beyond the core's; the kernel needs half a minute for the formula of 1,700
OPENING_WIDTH = 14  # of a pattern that describes a stage of the opening
STAGE_PATTERNS = 8
STAGE_ROUNDS = 40
EXPLAINED_CELLS = 10  # a short proof may leave such boards to search
EXPLAINED_CELLS_BY_PARTS = 16
SAMPLE_CELLS = 9  # the least board of a sample play, and the largest of one by search
AVOIDED_WIDTH = 6  # of the patterns that an illustration lists
LISTED_PATTERNS = 8

# Export to Lean. Its kernel takes about a millisecond for a node of a graph, or a move of a table.
LEAN_STATES = 12_000  # of a closed set, which has some twenty nodes for each
LEAN_NODES = 600_000  # of one graph
LEAN_REPLIES = 60_000  # of a certificate's table
LEAN_MOVES = 150_000  # opposing moves of one table
LEAN_CELLS = 64  # of a table's board, whose moves are listed with each window
LEAN_SEARCHED_CELLS = 30  # empty ones, where the certificate has no table
LEAN_TARGETS = 130  # listed for a family
LEAN_SPANS = 100  # alternatives in a condition on n
LEAN_SLICE = 400  # nodes or moves in one theorem; Lean frees its memory only between theorems
LEAN_MODULE = 4000  # smaller pieces share a file, since Lean takes a moment to start

# Hunts and play
MAX_GAMES = 200_000  # before any is skipped
MAX_TARGET_COUNT = 8  # targets in one game; larger sets make too many games
MAX_BOARDS = 2_000_000  # the whole table is held in memory
MAX_LISTED_UNREACHED = 10_000  # boards; a hunt that stops with more to do only counts them
MAX_JOBS = 256  # each is a process with its own tables
LOCK_SECONDS = 1  # for another program to let go of the file
CONNECT_SECONDS = 10  # to wait for the scheduler
LOOK_SECONDS = 0.5  # between looks at the cluster's size, or at whether a job is still wanted
JOBS_PER_THREAD = 2  # one runs while the next travels
MAX_PLAYED_CELLS = 400  # more would not fit a screen
USUAL_N = 7  # the first n at which SOS is won
SQUARE_ROWS = 3  # with so many rows or more, the usual board is square
SIZES_TRIED = 40  # from there up, for one at which something is claimed
MOVE_SECONDS = 20.0  # for a move or a hint; a person will hardly wait longer
SMALLEST_DEFAULT_N = 5  # leaves a short play some room

# What is shown. Lengths of text are in characters.
MAX_DRAWN_CELLS = 200  # a larger board is written as text
MAX_DRAWN_RING = 32  # a larger ring is cut open, or its cells would be too small to read
BAND_CELLS = 20  # a longer row goes on below
NARROWEST_REMARKS = 30  # with less room beside the boards, a move's reason goes below its board
NARROWEST_TABLE = 24  # for scope and method together; with less room, each claim is a paragraph
MOST_PANELS = 24  # boards in one figure of LaTeX
MOST_PRINTED_STATES = 300  # of an automaton in LaTeX; about half a page
MOST_TITLED_FINDINGS = 4  # more numbered results that stand are listed by their numbers alone
LONGEST_HEADLINE = 300  # a longer statement reads better as a listing
LISTED_OPTIONS = 50_000  # cells times moves; a longer play does not list what else each rule allowed
LONGEST_QUOTED_FORMULA = 120  # in the reason for a counterexample
LONGEST_RULE = 160  # a certificate has every definition written out
LONGEST_HEADING = 400  # a statement has every definition written out
LONGEST_FILE_NAME = 120  # well within what file systems allow
SHOWN_FAMILIES = 3  # of a periodic table of parts
LISTED_CHOICES = 12  # moves

# Stored results
CACHE_BYTES = 500_000_000
LEAST_STORED_BYTES = 16_000  # a smaller item counts as this, which bounds the number of files

# The language server
EDITOR_PROVING_SECONDS = 60  # for the claims of one save, unless --timeout is given
EDITOR_READING_SECONDS = 5  # the server answers nothing else meanwhile
EDITOR_PAUSE_SECONDS = 0.15  # in the typing, before errors are shown
EDITOR_LOOK_SECONDS = 0.05  # between looks for new verdicts
LONGEST_HOVER = 4000  # characters of one part

# Processes and time limits
LEAST_READING_SECONDS = 1.0  # of processor time; the whole library is read in less
WATCH_SECONDS = 0.02  # between looks at the clock, for work that is interrupted and not killed
FEWEST_EXPORT_WRITERS = 2  # even on one core, so that a slow file does not hold up the others
SLOW_JOB_SECONDS = 2  # under a time limit, a claim that takes longer lets the next one start
MOST_SLOW_JOBS = 6  # beyond the cores; each needs its memory
GC_THRESHOLD = 100_000  # searches make millions of small objects and hardly any cycles
BEAT_SECONDS = 0.2  # the longest wait for a worker, before a progress bar or a watcher gets its turn
SAVE_SECONDS = 0.1  # between looks at a watched file
