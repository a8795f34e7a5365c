"""The numbers that Python and the machine share: how things lie in memory, and what each instruction does."""

LONGEST = 100_000
"""The longest vector that the machine calculates with. On longer ones, NumPy and threads do better."""

MOST_ITEMS = 32
"""Of a list that the machine can look into."""

# A register holds one value: its kind, and its elements as doubles, column by column.
KIND, SIZE, ROWS, DATA, ROOM, WANTED = range(6)
REGISTER_WORDS = 8

# A kind is a number (see `kinds.py`) above these flags.
OPAQUE = 1  # not a vector: a list, a factor, or a Python object that the machine can only pass around
SCALAR = 2
MATRIX = 4
LOGICAL = 8
COUNTED = 16  # stored as integers or booleans
INDEX = 32  # accepted by `range`
ROW_NAMES = 64  # or a vector's names
COLUMN_NAMES = 128
NOTHING = 256  # None
EVERYTHING = 512  # the subscript `:` or `...`
BY_ROWS = 1024  # a matrix that NumPy holds row by row
STRIDED = 2048  # a vector that NumPy holds with gaps
SINGLE = 4096  # a vector of one element
TEXT = 8192  # the elements are codes for strings
LIST = 16384  # the elements are *records*, one for each item: its size and rows, and then its elements
TURNS = 32768  # the results of a function's calls, as records that each begin with a kind
LISTED = 1 << 16  # those results are `lapply`'s list
FACTOR = 1 << 17  # the elements are the levels' numbers, from 1
FOREIGN = 1 << 18  # a Python object
NAMED_ITEMS = 1 << 19  # of a list
TIMED = 1 << 20  # a time series
FORGOTTEN = 1 << 21  # it has labels, or holds something that has, but which is not known; see `labels.py`
FLAG_BITS = 22
UNBOUND = OPAQUE

# What a result's elements may be, as far as that can decide its type.
FRACTION, MINUS_ZERO, NOT_0_OR_1, PAST_1E5, PAST_INT32, PAST_EXACT, INFINITE, NAN = (1 << i for i in range(8))

# An instruction. LESSONS are pairs of a case and the kind of its result. Operands are registers' addresses.
CODE, OPTION, OUT, FOLLOWING, TARGET, LOOP, LOOP_DATA, COUNT, LESSONS = range(9)
MOST_LESSONS = 24
OPERANDS = LESSONS + 2 * MOST_LESSONS
LEAST_OPERANDS = 2  # the list is padded to this length

# The machine's state. CASE and DETAILS describe a result whose kind it has yet to learn.
# SETTING is part of every case. LABELS has, for each kind, the addresses of its row and column labels' codes,
# or for a factor that of its levels' codes, and their count. From turn EXACT_FROM, no label is forgotten.
AT, DONE, LIMIT, CASE, DETAILS, SETTING, STREAM, WORK, LABELS, SEEDS, EXACT_FROM, STATE_WORDS = range(12)
FORGETS = 2  # in SETTING, whose lowest bit says that recycling is refused
APPENDED = 4  # the variant of an assignment that has lengthened its vector
UNSETTLED_ROWS, UNSETTLED_COLUMNS = 1 << 40, 1 << 41  # in a subscript's variant: it leaves these labels open
# A turn with a stream of its own has a row of SEEDS: L'Ecuyer's state, and then how many uniforms it drew.
DRAWN, SEED_WORDS = 6, 7
WORK_SIZE = 3 * LONGEST

# Why the machine has returned to Python. An operation may also give the first three.
DECLINED = -1  # Python must do this operation
NEEDS_ROOM = -2
STOPPED = -3  # Python must do this whole turn of the loop
UNTAUGHT, RESTING, AT_LIMIT, BROKE_OUT = range(4)

# Operations on pairs of elements, and on single ones.
(
    ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, MODULO, FLOOR_DIVIDE, LESS, AT_MOST, EQUAL, UNEQUAL, AND, OR,
    LESSER, GREATER,
    NEGATE, NOT, ABS, SQRT, FLOOR, CEILING, TRUNCATE, ROUND, SIGN, IS_NA, IS_NAN, IS_FINITE,
    EXP, LOG, LOG2, LOG10, LOG1P, EXPM1, SIN, COS, TAN, ATAN, TANH,
    # One number from a vector.
    SUM, MEAN, WEIGHTED_MEAN, VARIANCE, SD, COVARIANCE, CORRELATION, PRODUCT, MINIMUM, MAXIMUM,
    WHICH_MIN, WHICH_MAX, MEDIAN, ANY, ALL, LENGTH, NROW, NCOL, IS,
    # Vectors from vectors.
    FORMULA, MATMUL, SOLVE, CHOLESKY, MARGINS,
    TO_DIGITS, SPACED, STEPPED, SEQUENCE, SEQ_LEN, TABULATE, EXTREMES, CUMSUM,
    CUMPROD, CUMMAX, CUMMIN, INTERVALS, DIFFERENCES, SORT, ORDER, WHICH, MATCH, IS_ELEMENT,
    SET_DIFFERENCE, DUPLICATED, UNIQUE, RANK, QUANTILE,
    DIMENSIONS, ROW_NUMBERS, TRIANGLE, OUTER, WITH_DIAGONAL,
    AS_FACTOR, LEVEL_COUNT, TALLY, MEMBERS, SPLIT, RUNS,
    DRAW, SAMPLE,
    # These only move elements about, so they take NA as it comes.
    GET, SET, COMBINE, REPEAT, FILL_MATRIX, TRANSPOSE, REVERSE, END, CHOOSE, BIND, DIAGONAL, LABEL,
    COPY, FIELD, WITH_FIELD, MAKE_LIST, SIMPLIFY, STACK, UNLIST,
    # Control. The operations above have a result whose kind is learnt, and these do not.
    IN_PYTHON, MOVE, JUMP, JUMP_UNLESS, JUMP_IF_BOUND, JUMP_IF_ANSWERED, JUMP_UNLESS_RAGGED,
    CLEAR, CLEAR_IF_CHANGED,
    REQUIRE, RANGE, NEXT_IN_RANGE, NEXT_ITEM, END_TURN, EMIT, BREAK, STOP,
) = range(134)  # fmt: skip

# Options.
AS_IN_R = 1  # subscripts and ranges count from 1, and a square is a product
SLICED = 2  # the two subscripts are the ends of a slice
ONLY_SINGLE = 4  # the operands must have one element
SPARE = 8  # what is moved is not needed again
ACROSS = 16  # the other way: by rows, from the end, decreasing, each in turn, or a transposed factor
AVERAGE = 32  # divide the sums by their counts
ALONG = 64  # count up to the operand's length, not its value
ONLY_LOGICAL = 128  # the operands must be logical
ITEM = 256  # of a list, take the item and not a shorter list
TO_LENGTH = 512  # the second operand is, or has, the length that is wanted
WITH_EDGE = 1024  # a triangle includes the diagonal
KEEPS_AXES = 2048  # R's `drop = FALSE`
OPTION_BITS = 12  # above these, `OUTER` has the operation on each pair
