// Every number that the likelihood method and the verdict decide by. None depends on a system or on units.
// A score is −2 log of a probability, so a difference of 6 is odds of 20 to 1.

// The prior

/**
 * The odds that a term belongs to an equation. The terms of one degree share its odds (constant, linear,
 * quadratic, and then `decay` times the degree below), so a larger library brings no more false terms.
 * Growth or decay in proportion to the variable itself is the commonest term of all.
 */
export const PRIOR_ODDS = { byDegree: [0.75, 1.5, 0.75], decay: 0.5, own: 3 };

/** What a term that nobody asked for and that is no polynomial costs besides. A sine imitates two powers at once. */
export const SHAPE_COST = 6;

/** The same for a power beyond the square that keeps one sign. There it only bends a lower power, as a shape does. */
export const POWER_COST = SHAPE_COST / 2;

/** The odds against a sensor's drifting cost this much. Intervals allow in full for an unproven drift in a lone run, and for this share of it in several. */
export const DRIFT = { cost: 6, share: 0.25 };

/** About what a fitted number costs on ordinary data, for comparing laws whose priors are not alike. */
export const PARAMETER_COST = 7;

/** One cost for every term, to see whether the data or only the preference for low degrees chose a model. */
export const EVEN_COST = 2;

/** A start is known only to within this many standard deviations: next to nothing, yet safe from rounding. */
export const START_SPREAD = 10;

/** What it costs to say that a model is not exact. Chance gains this much in about one fit in a hundred. */
export const processNoiseCost = (variables: number) => 4 + 2 * variables;

// The verdict

/** An interval's probability, and its half-width in standard errors when the noise is known. */
export const CONFIDENCE = 0.95;
export const NORMAL_QUANTILE = 1.96;

/** To settle, the chosen terms need this probability, and this lead in score over any one rival. */
export const SETTLED_PROBABILITY = 0.8;
export const CLEAR_LEAD = 6;

/** Against a rival that is as long and as plain they need this much more, since a run that stops when it is ahead gets many tries. */
export const PEER_LEAD = 4;

/** They need this lead under the even prior too, which is two standard errors. */
export const EVEN_LEAD = 4;

/** Terms from beyond the library prevent settling at the first probability, and are reported at the second. */
export const DOUBT = 0.25;
export const CONVICTION = 0.9995;

/** With fewer degrees of freedom than this, a column's noise is not known to within a factor of two. */
export const LEAST_FREEDOM = 8;

/** A model that reproduces less of a column's variance may have missed its signal, and one that reproduces more is close. */
export const SWAMPED = 0.5;
export const CLOSE = 0.99;

/** A simulation that leaves this many times less variance is far better, even if it leaves a pattern too. */
export const FAR_BETTER = 6;

/** A term is confounded with others if the data leave this share of its prior variance, about a third of its width. */
export const UNMOVED = 0.12;

/** Laws whose rates differ by less than this share, over three times the data's range, are the same law. */
export const SAME_LAW = 0.05;

/** A law that could be off by this share there is not settled. */
export const MOST_UNSURE = 0.1;

/** Nor is one in several variables, while an absent term could hold this share of a rate. */
export const MOST_UNSEEN = 0.15;

/** A quick check of a whole path or posterior tries this many of its states or models. */
export const SPOT_CHECKS = 12;

/** A model must not blow up within this many times the length of its run. */
export const AFTERWARDS = 3;

/** A long run lasts while the state could move by its own spread this many times, which is ten turns or more. */
export const LONG_RUN = 80;

// The noise

/** How many standard errors make an effect real. Chance reaches it about once in 700 tests. */
export const SIGNIFICANT = 3;

/** Two estimates of one noise seldom differ by more than this factor. */
export const NOISE_EXCESS = 1.5;

/** No value is trusted beyond this share of its column's spread, or errors of integration would pass for terms. */
export const NOISE_FLOOR = 1e-4;

/** A pattern under this share of a column's spread may be the error of the program that made the table. */
export const NEGLIGIBLE = 5e-4;

/** An exact model may still wander by this share of the noise while the state moves by its own spread. */
export const LEAST_PROCESS_NOISE = 0.01;

/** A sensor wanders if its error lasts this many rows or more, and holds under this share of the column's variance. */
export const WANDER = { leastRows: 12, mostShare: 0.05 };

/** Where the errors are smooth, a table counts as this many values, so a term must remove a tenth of the misfit. */
export const MOST_SMOOTH_EVIDENCE = 120;

/** A longer table counts as this many values, since past that the slight bias of pooling rows would pass for a term. */
export const MOST_EVIDENCE = 12_000;

// The rows

/** A pause or a jump this many times the usual is a gap. The usual is taken over this many rows on each side. */
export const GAP = 5;
export const NEIGHBOURS = 5;

/** An outlier is this many median residuals from the model, which is six standard deviations. */
export const FAR = 9;

/** Beyond this share of a column, far values are a kind of noise and not mistakes. */
export const MOST_OUTLIERS = 0.1;

/** A value within this share of a column's size is zero but for noise. */
export const NEAR_ZERO = 0.05;

/** A column whose mean is this many standard deviations from zero may have an arbitrary zero, as kelvin does. */
export const FAR_FROM_ZERO = 4;

/** Where more than this share of the values repeat the last exactly, the column was rounded. */
export const ROUNDED_SHARE = 0.02;

/** A smoother that calls this share of a column's spread noise may have missed its turns. */
export const OVERSMOOTHED = 0.25;

/**
 * The test of a column for pure noise. It passes only this share of those that are, since losing a signal costs far
 * more. It needs another column with a dozen rows to a turn, which is this roughness.
 */
export const WHITE = { share: 0.99, lags: 10, leastValues: 50, roughest: 0.25 };

/** Columns that differ by less than this share of their spread differ by rounding alone. */
export const COPY = 1e-5;

/** The search reads about this many rows. A longer table is pooled toward it, and then sampled. */
export const WORKING_ROWS = 1200;

/** Rows are pooled only while no column moves by more than this many standard deviations, so no turn is lost. */
export const LONGEST_MOVE = 0.5;

// Fields

/** No field, and no rate as a whole, is trusted beyond this share, or the errors of its grid would pass for terms. */
export const GRID_ERROR = 1e-3;

/** Two models look alike unless they differ by this many times what their terms' noise could cause, which is known only roughly. */
export const LOOK_ALIKE = 3;

// The search

/** How many of the leading models are reported. */
export const MOST_RIVALS = 6;

/** Sets that score this much worse than the best are a thousand times less probable, and are forgotten. */
export const WINDOW = 14;

/** The quadratic can misjudge a distant set by about this much, so challengers this close are really fitted. */
export const AUDIT_WINDOW = 40;

/** How many times a costly attempt is made, such as a real fit of a set that a quadratic prefers. */
export const MOST_TRIALS = 3;

/** An equation's search restarts from this many of its plainest terms. */
export const MOST_SEEDS = 12;

/** Shapes are screened on about this many rows. */
export const SCREENED_ROWS = 200;

/** An equation holds this many shapes at most. More would fit anything, and so explain nothing. */
export const MOST_SHAPES = 3;

/** A fit has converged when a step changes its score by less than this, and is given this many steps. */
export const CONVERGED = 0.3;
export const MOST_STEPS = 12;

/** The error allowed in a substep of integration, as a share of the noise. Its estimate is itself cautious. */
export const STEP_TOLERANCE = 0.05;

/** A substep times the fastest rate stays under this, where the series for the flow is good to 1%. */
export const MOST_TURN = 1.2;

/** A model that needs more substeps than this between the average pair of rows is too stiff, or is blowing up. */
export const MOST_SUBSTEPS = 40;

/** A chaotic model is simulated only for as long as it takes to magnify an error by this much. */
export const MOST_MAGNIFIED = 30;

/** A lab refits everything once its rows have grown by this factor, which keeps a long run's cost linear. */
export const REFIT_GROWTH = { open: 1.1, settled: 2 };

/**
 * A typed model is tried from at most so many starting values, and from at least `hidden` if a variable is.
 * Each strays from a plausible size by up to the factor `spread`, and is followed only roughly.
 */
export const GUESSES = { most: 48, hidden: 10, spread: 4, tolerance: 1e-3 };

/** The prior of a typed constant is this many times as wide as its value, and so says nothing. */
export const VAGUE = 100;

/** A constant is undetermined if leaving the others free makes its interval this many times as wide, and wider than its value. */
export const ENTANGLED = 30;

// The next measurement

/** What halving the doubt about the rivals is worth, beside halving the variance of one coefficient. Found by trial. */
export const RIVAL_WORTH = 30;

/** Rivals less probable than this, all together, fade from the score and leave it to precision. */
export const FADED = 0.02;

/** A forecast is believed only within this many times the span of what was seen or can be reached. */
export const TRUSTED = 2;
