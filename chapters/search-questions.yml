# Questions that each section or exercise answers, in a student's words, by page and anchor. They
# are indexed with it and never shown. Model-written. See docs/search.md.

index:
  what-you-need:
    What background or mathematics is required? Do I need calculus or Python experience?
  what-you-will-learn:
    What is this course about? Which topics does each part cover?
  three-ways-to-use-it:
    How should I study with this book? Is there a PDF to print?

01-completing-the-square:
  completing-the-square:
    How did Cavendish measure the density of the Earth? Where do I start with Bayesian inference?
  the-model:
    What are the prior, the likelihood and the posterior? How does Bayesian updating combine beliefs
    with data? How is a likelihood different from a probability? What does the vertical bar or the
    tilde sign say? Is the second argument of N a variance or a standard deviation? What does Bayes'
    rule do, in simple words? What assumptions does the normal model make?
  the-posterior-by-brute-force:
    How can a computer find the posterior numerically on a grid of values? How do I plot prior,
    likelihood and posterior together? Can I check my algebra numerically?
  recognising-a-normal-density:
    How do I complete the square in an exponent? Why may constant factors be dropped? How do I read
    the mean and variance from a quadratic? How do I spot which distribution a formula is? What is a
    kernel? Which terms can be left out of a product of densities?
  the-posterior-by-algebra:
    How do I derive the posterior mean and variance by hand when sigma is known? Why does a normal
    prior times a normal likelihood give a normal posterior? What is conjugacy? Why are conjugate
    priors useful? How do I calculate and interpret a 95% credible interval?
  precisions-add:
    Why work with precision instead of variance? Why is the posterior mean a weighted average of the
    prior mean and the sample mean? Does the prior stop mattering as n gets large? Why does
    uncertainty decrease with each observation? How much weight do the data get against the prior?
    What if the prior variance is huge or infinite? Why is the posterior narrower than the prior? Is
    the estimate closer to the prior or to the data?
  predicting-the-next-measurement:
    How do I predict a new observation with known variance? Why is the predictive variance larger
    than the posterior variance? How does uncertainty about a new value differ from uncertainty
    about the mean?
  ex-sample-size:
    How do I plan the sample size for an interval of a given width? How much data should I collect?
  ex-one-at-a-time:
    Does the order of the observations change the posterior?
  ex-stubborn:
    What if a very confident prior is wrong?

02-known-mean:
  a-known-mean:
    How do I estimate the variance if the true mean is known? How noisy or precise is an instrument?
  one-number-carries-the-data:
    What is the likelihood as a function of the variance? Do I need all the raw data or is a summary
    enough? Why keep the factor in front of the exponential? What is the mean squared error w? What
    makes a statistic sufficient?
  the-inverse-gamma-distribution:
    Which prior suits a variance, which must be positive? Why use an inverse gamma and not a normal
    prior for sigma squared? What do the shape alpha and scale beta control? What are the mean, mode
    and variance of an inverse gamma, and when do they exist? How is it related to the gamma
    distribution of the precision? What does the inverse gamma density look like? What is the
    conjugate prior for a variance or a precision?
  choosing-and:
    How do I set alpha and beta from a guess of the variance? Which inverse gamma hyperparameters
    match a given mean and standard deviation?
  the-update:
    How do alpha and beta change after seeing data? What is the posterior of the variance with a
    known mean? How do I get a credible interval for sigma, the standard deviation? Why is n/2 added
    to the shape? How do I estimate the measurement error from repeated readings of a known
    standard?
  ex-mean-precision:
    Is the mean of a reciprocal the reciprocal of the mean?
  ex-wrong-mean:
    What if the mean that I assumed is wrong?

03-both-unknown:
  both-unknown:
    What if I know neither the mean nor the variance? What is the sum of squares S? How do I
    estimate two unknown parameters together? Which model fits the Gentoo penguin flippers?
  a-prior-for-two-unknowns:
    How do I put a joint prior on mu and sigma squared? Why does the prior for the mean depend on
    the variance? What do kappa_0 and nu_0 stand for? How many imaginary observations is the prior
    worth? What is the prior sample size? Why is the variance of mu sigma squared divided by kappa?
    How do I make a prior stronger or weaker? What is the conjugate prior when both parameters are
    unknown?
  the-joint-posterior:
    What are the update formulas for mu_n, kappa_n, alpha_n and beta_n? How do I derive the joint
    posterior of mean and variance by hand? Where does the extra term in beta_n come from? How do I
    split or combine the sums of squares? How do I read a contour plot of the joint posterior? How
    do I update a normal-inverse-gamma prior?
  the-mean-given-the-variance:
    What is the conditional posterior of mu if sigma squared is fixed?
  the-variance-by-itself:
    How do I integrate out the mean to get the posterior of sigma squared alone? What is the
    estimate and interval for the variance when the mean is unknown too?
  when-prior-and-data-disagree:
    What happens if my prior mean is far from the sample mean? Why does a bad prior guess inflate
    the posterior variance? How do I notice that the prior conflicts with the data? Can the
    uncertainty grow after seeing data? What are the three parts of beta_n?
  ex-two-modes:
    Is the joint mode the same as the marginal mode?

04-t-marginal:
  the-t-marginal:
    Why is the posterior of the mean a t and not a normal when the variance is unknown?
  averaging-over-the-variance:
    Why does uncertainty about the variance give heavier tails? What is the intuition for the t
    distribution? What does integrating out sigma do?
  the-integral-in-full:
    How do I derive the t posterior for mu? What are its degrees of freedom, location and scale? How
    do I get an interval for the mean with unknown variance? What is the density formula of
    Student's t? What is the marginal posterior of the mean?
  the-t-as-a-mixture-of-normals:
    What are the mean and variance of a t distribution? Is the scale the same as the standard
    deviation? When is the t nearly normal, as the sample grows? How does a t differ from a normal?
    What do the degrees of freedom control?
  what-plugging-in-costs:
    Can I just substitute the sample standard deviation and use a normal? How wrong is the normal
    interval with a small sample of few measurements? When does t versus z matter? What is lost by
    treating an estimate of sigma as exact? Why is the multiplier larger than 1.96?
  it-is-not-the-noncentral-t:
    Is a shifted t the same as a noncentral t?
  ex-enough-df:
    How large must a sample be for the normal to replace the t? Is 30 a large sample?

05-sampling-and-prediction:
  sampling-and-prediction:
    Why simulate from the posterior when there are formulas?
  drawing-in-two-stages:
    How do I generate random samples of mu and sigma squared in Python? Why draw the variance first
    and then the mean? How do I draw from an inverse gamma with a random number generator and seed?
    How do I simulate the joint posterior with NumPy? Why must the draws stay paired?
  how-many-draws:
    How many simulations do I need for an accurate answer? Why do my results change each time I run
    the code? How many digits of a Monte Carlo estimate can I trust? Are a few thousand draws
    enough? How fast does the simulation error fall with more draws?
  any-function-of-the-parameters:
    How do I get the posterior of a transformed quantity such as a ratio, a percentile or sigma? How
    do I compute a probability from posterior samples? What fraction of the population is above a
    limit? How do I get an interval from simulated draws? How do I turn draws of the variance into
    draws of the standard deviation?
  the-next-bird:
    How do I predict a new individual when mean and variance are both unknown? What is the scale of
    the t predictive distribution? What is the chance that the next observation exceeds a value? How
    does a prediction interval differ from a credible interval for the mean? How do I simulate
    future data? Which range will hold the next value?
  ex-next-ten:
    How do I predict the average of several future observations?
  ex-rare-event:
    How many draws does a very small probability need?

06-midges:
  the-midges:
    Is there a complete worked example with real data from start to finish?
  example-1-a-the-variance-is-known:
    Is there a numerical example of wing length with known variance?
  example-1-b-both-are-unknown:
    Is there a numerical example with unknown mean and variance, step by step?
  how-much-does-the-prior-matter:
    Would someone with a different prior reach a different conclusion? How much does a strong or
    wrong prior change the answer with little data? How do priors A, B and C compare? Do people who
    disagree at first agree after the data?
  the-conclusion:
    How do I write up and present a Bayesian analysis? What belongs in a report of the results? How
    do I explain the result in words to a non-statistician? Which interval answers which question?
  doing-it-with-your-own-data:
    How do I analyse my own measurements from a file? Is updating in batches or one at a time the
    same as using all the data at once? Can I reuse the posterior as the prior for later data? Do
    the results depend on the units? Is there a recipe or template to follow? What happens when I
    convert metres to millimetres, or kilograms to grams? How do I add new observations to a
    finished analysis?
  ex-summary-only:
    Can I update from only a published mean, standard deviation and sample size?

07-choosing-a-prior:
  choosing-a-prior:
    Where do priors come from? How do I decide which prior to use?
  from-ranges-to-parameters:
    How do I convert what an expert says into hyperparameters? How do I build a prior from a
    plausible range or two quantiles? How do I use an expert's knowledge or an earlier study in the
    prior? What should I ask an expert?
  what-does-the-prior-predict:
    How do I check that a prior is sensible before collecting data? Does my prior imply impossible
    or absurd values, such as negative lengths? How do I simulate data from the prior?
  does-the-choice-matter:
    How do I show that my conclusions are robust to the prior? What if somebody objects that the
    prior is subjective?
  with-no-expert-the-reference-prior:
    Which prior expresses ignorance when I have no information? Is a prior that does not integrate
    to one allowed? When do Bayesian and frequentist answers agree? Is a credible interval the same
    as a confidence interval? What is an improper prior? Why use one over sigma squared as the
    prior?
  n-or-n-1:
    Why are there n minus 1 degrees of freedom and not n? What if all hyperparameters are set to
    zero?
  jeffreys-prior:
    Is a flat prior really uninformative after a transformation? Which prior does not depend on the
    parameterisation? How is Jeffreys' prior derived?
  ig-0-001-0-001-is-not-innocent:
    Is an inverse gamma with tiny parameters a safe vague prior for the variance? Why can a very
    vague prior be dangerous?
  which-95-interval:
    Should I report an equal-tailed interval or an HDI? Which interval is shortest when the
    posterior is skewed? How do I compute a highest-density interval?
  ex-data-twice:
    May I choose the prior after looking at the data? Is it cheating to use the data twice?
  ex-one-observation:
    Can I estimate mean and variance from a single observation?

08-checking-the-model:
  checking-the-model:
    How do I know whether to trust my model? What if the model's assumptions are wrong?
  could-the-model-have-produced-these-data:
    How do I check that a normal model fits my data? How do I compare simulated data sets with the
    real one? Which test statistic should I choose? What does a very small or extreme predictive
    p-value tell me? What if my data are skewed or do not look normal? How do I run a posterior
    predictive check?
  do-the-data-measure-the-right-thing:
    Why can a narrow interval miss the true value? Can more data fix a systematic error in the
    instrument? Can a model pass its checks and still be wrong? How does bias differ from random
    noise? Why did Michelson miss the speed of light?
  does-the-code-compute-the-posterior:
    How do I test my program for bugs using simulated data with known parameters? Do 95% intervals
    contain the truth 95% of the time? Can I recover the true parameters from fake data? Why should
    the ranks be uniform?

09-evidence:
  evidence-and-bayes-factors:
    How do Bayesians test a hypothesis? Is there a real effect, or does a drug or treatment make no
    difference? Which of two sleeping drugs works better?
  the-constant-we-kept-dropping:
    What is the denominator of Bayes' rule, and why does it matter now? How do I calculate the
    probability of the data under a model?
  evidence-is-a-forecasting-record:
    Why does the evidence measure how well a model predicted the data? Why does it penalise a
    complex model?
  two-models:
    How do I compare two models or hypotheses? What is the posterior probability that the null
    hypothesis is true? How do I interpret a Bayes factor, and how large is strong evidence? How do
    prior odds become posterior odds? Is a Bayes factor like a p-value? How do I test whether the
    mean is zero? What does a Bayes factor below 1 say?
  a-vague-prior-is-not-neutral:
    Why does the Bayes factor depend so much on the prior's width? Why does a diffuse prior favour
    the null even when the interval excludes zero? Can I use an improper prior in a Bayes factor?
  a-default-bayes-factor:
    Which standard prior on the effect size does a Bayesian t test use?
  ex-savage-dickey:
    How do I get a Bayes factor from the density ratio of prior and posterior?
  ex-just-significant:
    Can a p-value and a Bayes factor disagree?

10-two-groups:
  comparing-two-groups:
    Do two populations differ, and by how much? Is a new treatment better than the control?
  with-a-shared-variance:
    What is the posterior of the difference between two group means? What is the probability that
    one mean is larger than the other? Can I assume equal variances and pool them?
  means-are-not-individuals:
    If the means clearly differ, is a random member of one group larger than a member of the other?
    How much do two populations overlap? What is the chance that one individual beats another?
  with-unequal-variances:
    How do I compare two groups if one is more variable? Are the two variances the same? What if the
    groups do not share a standard deviation?
  when-the-data-come-in-pairs:
    How do I analyse matched pairs, or the same subjects measured twice? Why does pairing reduce the
    variance? How do paired and independent samples differ? What did Darwin's maize experiment show?
  ex-overlap:
    Do overlapping intervals imply that there is no difference?
  ex-variance-ratio:
    How do I compare two variances by their ratio?

11-gibbs-sampling:
  beyond-conjugacy-gibbs-sampling:
    What if my priors for the mean and the variance are independent? When and why do I need a Gibbs
    sampler? How does a semi-conjugate prior differ from a conjugate one?
  two-problems-that-we-have-already-solved:
    What are the steps of the Gibbs sampling algorithm? How do I derive full conditional
    distributions? How do I code a Gibbs sampler?
  why-it-works:
    Why does the Gibbs chain converge to the posterior? Does the starting value matter? Why discard
    the early iterations, and how many? How do I read a trace plot? What is a Markov chain? How long
    should the warm-up be?
  checking-it-against-an-integral:
    How do I verify that my Gibbs sampler gives the right answer?
  what-is-a-dependent-draw-worth:
    Why are MCMC samples correlated, and is that a problem? How many independent draws is my chain
    worth? What if the effective sample size is low? How do I read an autocorrelation plot? Why does
    my chain move slowly?
  ex-geometric:
    Should I thin a chain, and keep only every tenth draw?

12-regression:
  regression:
    How do I fit a line to data in the Bayesian way? How does one variable depend on another? What
    did Hubble find about the distance and speed of galaxies?
  a-line-as-a-matrix-product:
    How do I write a linear model with matrices? What goes in the design matrix X, and why a column
    of ones? What do the intercept and the slope stand for? What are the response and the
    predictors?
  a-normal-distribution-for-a-vector:
    What does a covariance matrix describe? Why are the slope and intercept correlated? How do I
    generate correlated normal variables?
  completing-the-square-with-a-vector:
    How do I complete the square for a quadratic form with matrices? What is the distribution of a
    linear combination?
  the-same-update:
    Which prior goes on the regression coefficients? What are the formulas for the posterior of the
    coefficients and the noise variance?
  the-slope-the-line-and-the-next-nebula:
    How uncertain is the slope, and what is its credible interval? How do I predict y at a new x in
    a regression? Why is the prediction band wider than the band for the line, and wider at the
    ends? Is the slope positive, or could it be zero?
  old-friends:
    How does Bayesian regression relate to ordinary least squares? Why is a ridge penalty a prior?
    What if predictors are highly correlated?
  checking-the-line:
    How do I check a regression's assumptions with residuals? What does a curve or a fan in the
    residual plot show?
  a-model-for-logarithms:
    When should I log transform the variables? How do I fit a curved or nonlinear relationship? How
    do I interpret a slope on the log scale?
  holding-the-others-fixed:
    How do I include a categorical variable such as sex? Why does a coefficient change when I add
    another predictor? How do I interpret coefficients in multiple regression? Does a regression
    show cause and effect? How do I code groups with dummy variables? What if an important variable
    is left out?
  which-predictors:
    How do I choose which variables to include? Does adding predictors always improve the fit or R
    squared? How do I compare regression models by marginal likelihood? Why centre the predictors?
    Should I drop a predictor from the regression? How do I avoid overfitting?
  ex-line-or-curve:
    Should I add a quadratic or polynomial term?
  ex-back-from-logs:
    How do I transform a prediction back from the log scale?

13-many-groups:
  many-groups:
    What is the eight schools example about? How do I combine estimates from several studies or
    groups?
  no-pooling-and-complete-pooling:
    Should I analyse each group separately or merge them all? How does a standard error differ from
    a standard deviation? What is wrong with one common estimate for all groups?
  a-population-of-schools:
    What is a hierarchical model, and when should I use one? What does tau stand for? When can
    groups be treated as exchangeable?
  each-school-given-the-population:
    Why is each group's estimate pulled towards the overall mean? Why do small or noisy groups
    shrink more? How do groups share information? What is partial pooling? How is the shrinkage
    factor calculated?
  the-mean-given-the-spread:
    How do I estimate the overall average effect across groups? How are the studies weighted?
  how-much-do-the-schools-differ:
    How do I estimate the between-group standard deviation tau? Could tau be zero? Why not plug in
    its best estimate? How much do the groups vary? What does a small or large tau imply?
  why-not-flat-in-log:
    Which prior should the group-level standard deviation have? Why does the 1/tau prior give an
    improper posterior?
  drawing-in-three-stages:
    How do I sample from a hierarchical model? How do I rank the groups, or find the probability
    that one is best? How do I predict a new school?
  michelsons-batches:
    How do I allow for batch effects in measurements?
  raw-groups-with-an-unknown-variance:
    How do I fit a hierarchical model to raw observations with unknown within-group variance? Is
    there a Bayesian one-way ANOVA for three or more groups? Do the diets change blood coagulation
    time? What if the groups have different sizes?
  ex-winners-luck:
    Why does the best group look better than it is? What is the winner's curse?

14-outliers:
  outliers:
    What should I do about an extreme or bad observation? Should I delete points that are far from
    the rest? Why is the normal model so sensitive to one wrong number or recording mistake?
  a-weight-for-each-observation:
    How do I make the model robust, or less sensitive to bad observations? Why use a t likelihood
    for the data? Why introduce latent weights? How do I replace normal errors with Student t
    errors?
  three-full-conditionals:
    How does the t model decide which points to downweight or trust? What are the Gibbs updates for
    the weights?
  the-sampler-and-its-checks:
    How do I code and check the robust sampler? Why does my likelihood come out as zero, and why
    work with logs?
  the-pull-of-one-observation:
    How much can a single point move the estimate? Why does the t ignore a distant value when the
    normal follows it?
  does-the-model-pass-the-check:
    Does the t model fit Newcomb's data better?
  how-heavy-are-the-tails:
    How do I choose or estimate nu, the degrees of freedom of the errors?
  what-the-t-does-not-do:
    What are the limitations of the robust model? Is using t errors the same as removing the
    outliers?
  is-the-posterior-proper:
    Can tied or repeated values make the posterior improper? Will a sampler warn me that the
    posterior does not exist?
  ex-delete-rule:
    Is it safe to remove points beyond a few standard deviations?

15-two-measurements:
  two-measurements-at-once:
    How do I model two variables measured on each individual together?
  a-normal-model-for-pairs:
    What is the bivariate normal model and its likelihood? How do I model two correlated
    measurements jointly? What is the scatter matrix? What do the ellipses show?
  a-prior-for-a-covariance-matrix:
    Which prior is conjugate for a covariance matrix? What is the matrix version of the inverse
    gamma? How do I choose the degrees of freedom and scale matrix of an inverse Wishart?
  the-update:
    What is the posterior of a multivariate normal with unknown mean vector and covariance?
  how-strong-is-the-correlation:
    How do I estimate the correlation between two variables, with an interval? Are two measurements
    really related?
  a-check-by-importance-sampling:
    How do I weight prior draws by the likelihood? Why does a grid fail with many parameters, in
    high dimensions?
  the-next-midge:
    How do I predict a new pair of measurements? What is the predictive ellipse?
  one-measurement-at-a-time:
    How do I get an interval for one component of the mean vector?
  a-missing-measurement:
    How do I fill in a missing value from the other variable? What is the conditional distribution
    in a bivariate normal?
  which-species:
    How do I classify a new specimen, or tell two species apart? What is the probability that it
    belongs to each class?
  when-the-two-mistakes-cost-different-amounts:
    How do I make a decision when one error is worse than the other? Which probability threshold
    should I use? How do I choose the action with the smallest expected loss?
  ex-leave-one-out:
    How do I test a classifier by cross-validation?
  ex-gaps:
    How do I impute missing data inside a Gibbs sampler?

16-proportions-and-counts:
  proportions-and-counts:
    What if my data are not normal, but yes or no outcomes or counts?
  the-likelihood-of-a-proportion:
    What is the likelihood of k successes in n trials? How do I model coin tosses or binary data?
  the-beta-distribution:
    Which prior suits a probability of success or a proportion? What do the beta's parameters a and
    b control? What are the mean and variance of a beta distribution? Which beta prior is uniform?
  successes-and-failures-add:
    How do I update a beta prior with binomial data? How do I estimate a proportion or percentage,
    with an interval? What is the posterior after k successes in n trials? Is my coin fair? What
    share of people will say yes?
  the-next-flights:
    How many successes should I expect in future trials? What is the chance of an event that has
    never happened yet?
  counts-of-rare-events:
    How do I estimate a rate from count data? Which prior is conjugate for the Poisson? How do I
    predict next year's count? What about the deaths by horse kicks? How do I model how often
    something happens? Where does the negative binomial come from?
  are-the-corps-alike:
    What if counts vary more than a Poisson allows? How do I check a Poisson model?
  ex-no-failures:
    What can I say about a rate after zero failures?
  ex-exposure:
    What if the counts cover different lengths of time, or exposures?

17-metropolis:
  when-nothing-is-conjugate:
    What can I do when the posterior has no closed form or known distribution?
  completing-the-square-once-more:
    How do I approximate a posterior by a normal at its peak? When is the normal approximation poor?
  the-metropolis-algorithm:
    How does MCMC work? How is a proposal accepted or rejected, and why accept a worse point? Why is
    the normalising constant not needed? How does Metropolis differ from Gibbs sampling? Why repeat
    the current value after a rejection? How do I code a Metropolis sampler? What is a proposal
    distribution, and why symmetric?
  first-the-midges:
    How do I tune the proposal's step size? What is a good acceptance rate, and what if it is too
    low or too high? How do I sample a parameter that must be positive? Why add a Jacobian on the
    log scale?
  have-the-chains-converged:
    How do I know that MCMC has converged or run long enough? Why run several chains from different
    starts? What value of R-hat is acceptable, and what if it is too high? How is R-hat calculated
    from the within and between variances?
  challenger:
    How do I do regression with a yes or no outcome? How does the probability of O-ring failure
    depend on temperature? Did cold cause the space shuttle disaster? What are log odds? How do I
    interpret a logistic regression's coefficients?
  beyond-the-data:
    Can I trust predictions outside the range of the observed data?
  ex-two-peaks:
    What if the posterior is multimodal or bimodal?

18-pymc:
  the-same-models-in-pymc:
    Is there software that does the sampling for me? How do I install PyMC?
  the-midges:
    How do I write and fit a first model in PyMC? How do I read the ArviZ summary table? What do the
    columns ess_bulk and r_hat say? What does pm.sample return?
  a-regression:
    How do I fit a linear regression in PyMC?
  how-pymc-moves:
    How do HMC and NUTS use gradients? Why are they faster than a random walk? What is a divergence?
  the-eight-schools:
    Why does my hierarchical model give divergence warnings in PyMC? Can I ignore divergences?
  straightening-the-funnel:
    How do I get rid of divergences by reparameterising? When is centred or non-centred better? Why
    is a funnel hard to sample?
  ex-pymc-predictive:
    How do I predict new data from PyMC's draws?

running:
  in-your-browser:
    Can I run the notebooks online without installing anything? How do I open a chapter in Colab or
    Binder?
  on-your-own-machine:
    How do I install bayeslib and Jupyter on my computer? Where do I download the notebooks? Which
    Python version do I need? How do I set up on Windows, macOS or Linux? Why does importing
    bayeslib fail with module not found?
  in-the-notebook:
    Why do the figures not appear in my notebook? How do I see the hidden code or the solutions?

homework:
  homework:
    Where do I download the assignments?
  how-it-works:
    How do I submit my homework, and how is it graded?

refresher:
  densities-and-areas:
    Can a density be greater than 1? How does a density differ from a probability?
  the-cdf-and-quantiles:
    How do I find a median or a percentile?
  joint-marginal-and-conditional:
    How do joint, marginal and conditional distributions differ?
  independence:
    When do variances add? What is the variance of a sum?
  bayes-rule-and-proportionality:
    What does the proportional sign say? How do I recover the constant?
  change-of-variable:
    How do I find the density of a transformed variable?
  mean-and-variance:
    What is an expectation? How is the variance of a random variable defined?
  the-normal-distribution:
    What is the formula of the normal density? How do I standardise to a z score?
  averaging-in-two-stages:
    What are the laws of total probability, total expectation and total variance?
  the-gamma-function:
    How does the gamma function extend the factorial?

notation:
  the-books-symbols:
    What does this symbol or letter stand for? What does a subscript, a bar or a tilde on y denote?
  translating-other-sources:
    Why do my lecture notes or another textbook use different symbols or parameters?
  in-scipy:
    Does SciPy take a variance or a standard deviation, a rate or a scale? Which Python function
    gives each distribution?

in-r:
  if-you-use-r:
    Can I follow the course in the R language instead of Python?

matrices:
  vectors:
    What is a dot product or a transpose?
  matrices:
    How does matrix multiplication work?
  the-inverse:
    How do I invert a 2 by 2 matrix? When is a matrix singular?
  the-determinant:
    How do I calculate the determinant of a 2 by 2 matrix?
  positive-definite-matrices:
    How do I tell whether a matrix is positive definite?
  outer-products-and-the-trace:
    What is the trace of a matrix?
  in-numpy:
    How do I multiply, invert or solve with matrices in Python?

data:
  the-data:
    Which data sets does the book use, and where are they from?

formula-sheet:
  formula-sheet:
    Where are all the update formulas on one page?

revision:
  mixed-revision:
    How do I prepare for the exam? Where are more practice problems?

other-books:
  hoff:
    Which chapter matches a section of Hoff's First Course?
  bayesian-data-analysis:
    Which chapter matches a section of Gelman's BDA?
