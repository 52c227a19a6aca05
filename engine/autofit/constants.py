"""Auto fit's constants. The candidates' own sizes and penalties are in their table."""

# The budget. Work is reckoned from the sizes of arrays, in seconds of one fast core.
WORK_PER_SECOND = 1.2  # that is asked for, which two such cores share
LAST_STOP = 2.0  # times the seconds asked for; only here does the clock decide anything
EXPLORING = 0.65  # the share of the work that goes to candidates; the rest is for compression
FIRST_ROUND = 0.5  # the share that the first ones may take
ONE_CANDIDATE = 0.22  # the most of it that one may take
BOOSTING = 0.12  # the most of it that boosted trees may take
ROUND = 4  # candidates that train at once
FRAME = 0.03  # seconds between reports
CURVE_ROWS = 2000  # behind the loss curve
STEP_WORK = 2e-3  # of a step of a job that does not reckon its own

# Rows
SMALL_TABLE = 1000  # rows; below this none are held out, and the score is cross-validated
FEWEST_ROWS = 5  # to cross-validate
FOLDS, FOLDS_OF_FEW, FEW_ROWS = 5, 10, 100
LONG_TABLE = 2500  # rows, from which a few long trainings beat many short ones
ENOUGH_TESTS = 3000  # rows; once so many are tested, another fold is not worth its work
MOST_ROWS, MOST_CELLS = 300_000, 40_000_000  # that are learnt from
SOME_ROWS, SOME_CELLS = 5000, 2_000_000  # from which ramps and patterns are found

# Candidates
SOLVABLE = 420  # parameters; with more, Levenberg-Marquardt is too slow to try many times
SOLVED_ROWS = 4000  # that it learns a network from, in a sample of each member's own
MOST_LABELS = 100  # of a linear model without a penalty, which rare labels throw off
MOST_RAMPS = 300
TAIL = 0.015  # the share of the rows in an input's first ramp, and in its last
RAMP_LAYER = 250_000  # parameters; the ramps are a dense layer in the finished model
SKEWED = 1.0  # the skewness from which a log scale is tried
DECADES = 100  # a target that spans this ratio is also judged on that scale
BEHIND = 0.3  # of the best loss: a family that is further behind is not varied
TURN = 0.03  # and one that is so far behind waits a turn
RATE = 0.06  # of AdamW, on weights that are divided by √fan-in
LOOKS = 10  # at the out-of-fold loss, in the course of a training
PATIENCE = 3  # looks
ALL_ROWS_SHARE = 0.4  # of its updates: how long a member goes on with its fold put back

# Selection
BLENDED = 8  # of the best candidates
SOFTNESS = 3  # a loss that is higher by this share over √rows gets 1/e of the weight
MOST_DOUBT = 1.0  # of the least loss, or one wild prediction would earn its candidate a weight
LOG_HANDICAP = 1.25  # on the loss of a candidate that alone puts the target on a log scale
STRAYING = 4  # times the RMSE of a blend's ramps: how far from them the others may predict
TREE_SHARES = 0.15, 0.3, 0.45, 0.6  # of a blend, unless it is better without boosted trees
PARAMETER_PRICE = 3  # over the rows: the share of the loss that a formula's parameter must earn
PARTS = 20  # of the tested rows, from whose losses comes a standard error
# A line or a formula is as good as the blend within so many standard errors, but at most a share
# of the loss that is ALLOWANCE / rows, less with several inputs, and kept within SHARES.
DOUBTS, ALLOWANCE, SHARES = 1.5, 15, (0.005, 0.3)
DRIFT_DOUBTS = 3.5  # standard errors by which anything must beat the line on a drifting log
UNSTABLE = 1.5  # times a formula's loss: if choosing without each fold gives more, it was luck
EXACT = 1e-20  # a loss that is only rounding

# Boosted trees
MOST_TREES, TREE_DEPTH = 300, 6
TREE_RATE = 0.15  # on slopes that start at a size of 1
PRIOR_ROWS = 3  # with no error, in every leaf
BINS = 24  # of an input; a split lies at a random place in one
SPLITS = 64  # drawn for each tree, which chooses among them
TREE_INPUTS = 500  # among more, those few would seldom hold a good one
TREE_ROWS, SPLIT_ROWS = 5000, 1500  # the most in all, and behind the choice of a tree's splits
DIRECTIONS = 3  # random ones among the outputs, along which splits are judged

# Compression
SIZE_PRICE = 0.01  # the loss counts as multiplied by the parameters to this power
LARGE = 40_000  # parameters: the most for a result, unless a linear model has a sixteenth of that
LABELLING, TEACHING = 0.4, 0.55  # of its work: for the probes, and for each of two jobs
MOST_PROBES, PROBE_CELLS, TEST_PROBES, PROBES_A_JOB = 40_000, 8_000_000, 2000, 4096
PARTNERS = 8  # drawn for a probe's row, which takes the one with the nearest target
STUDENT_WIDTH, FRESH_WIDTH, STUDENT_BATCH, STUDENT_RATE = 64, 32, 256, 0.012
STUDENT_DECAY = 100  # over the updates, or weights that few probes reach would keep their noise
RAMPS_KEPT, FEWEST_RAMPS = 0.7, 12  # the share, each time that the neurons are halved
FAITHFUL = 0.03  # of the loss: if the first student adds more, the next is larger, not smaller
NUDGE = 0.05  # of the error: the most that one further update may move a prediction

# Patterns
MOST_TERMS = 60
ALL_PAIRS = 100  # inputs; with more, a product needs one factor that matters alone
WAVE_INPUTS, WAVE_ROWS, MOST_WAVES, MOST_CYCLES, OVERSAMPLING = 6, 1000, 12, 250, 5
SLOW_CYCLES = 0.3, 0.9  # waves this slow make up the trend
