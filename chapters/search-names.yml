# A phrase of the book, and the other phrases that a reader may type for it. See docs/search.md.
# Case, inflection and stop words are ignored, and one extra word may separate two typed words.
# A defined term's initials (ESS) and its unhyphenated spelling (warmup) need no entry.

# Everyday words
average: [mean, typical]
mean: [average, expected value, expectation, location]
variance: [sigma squared, spread, variability, noise, dispersion, scatter, variation]
spread: [variability, variation, heterogeneity]
observation: [data point, datum, measurement, reading]
draw: [sample, simulate, simulation, generate, random number, iteration, pull]
sweep: [iteration]
predict: [forecast, future, guess next]
new: [future, next, unseen, another]
next: [new, future]
choose: [pick, select, decide, specify, set, come up]
check: [test, verify, validate, assess, diagnose, diagnostic, evaluate, confirm]
compare: [comparison, contrast]
wrong: [incorrect, mistaken, "false", faulty, bad]
error: [mistake, typo, erratum, errata]
drop: [ignore, discard, throw away, omit, leave out, remove, neglect, disappear]
delete: [remove, discard, throw away, throw out, exclude, drop]
large: [big, huge]
greater: [more, bigger, larger]
small: [tiny, little, few]
wide: [broad, wider, width]
heavy: [fat, thick]
narrow: [narrower, tight, tighter, concentrated]
heavy tails: [fat tails, thick tails, long tails, fatter tails, heavier tails, thicker tails]
vague: [diffuse, wide prior, broad prior, weak prior, weakly informative]
matter: [affect, influence, impact, sensitive]
skewed: [asymmetric, lopsided, not symmetric]
group: [cluster, category, treatment, site, hospital, classroom]
unequal: [different, not same, not equal]
shared: [same, common, equal]
parameter: [unknowns]
code: [program, implementation, script, software]
logarithm: [log, ln]
proof: [prove, show that]
derive: [derivation]
plot: [graph, chart, visualise, picture]
probability: [chance, how likely]
prior: [belief, prior knowledge, initial guess]
posterior: [updated belief]
bird: [penguin]
nebula: [galaxy]
uncertainty: [unsure, uncertain]
"1": [one]
two: [both, "2"]
normal: [Gaussian, normally, bell shaped]
three: ["3"]
four: ["4"]
eight: ["8"]
ten: ["10"]
unknown: [not known, not know]
known: [already know]
cost: [expensive, price, penalty]
mistake: [error]
estimate: [guess, infer]
"true": [real, actual]
enough: [sufficient, plenty]
fail: [break, go wrong, not work]
disagree: [conflict, contradict]
assume: [assumption, pretend]
accurate: [accuracy, reliable]
increase: [rise, grow, go up]
fall: [decrease, reduce, go down]
solution: [answer key]
units: [cm, mm, kg, metres, grams]

# Part I
posterior by brute force: [grid approximation, grid, numerically, numerical posterior, discretise,
  without algebra]
recognising a normal density: [ignore constants, drop constants, throw away constants,
  constants not matter, read off, identify distribution, pattern matching, unnormalised,
  up to a constant]
completing the square: [quadratic exponent, expand square]
posterior of the mean when the variance is known: [unknown mean, known variance, normal-normal,
  known sigma, variance is known, known standard deviation]
prior posterior likelihood: [difference between prior and posterior, prior versus posterior,
  likelihood versus posterior, prior versus likelihood]
precisions add: [weighted average, compromise, between prior and data, posterior narrower,
  posterior variance smaller, posterior variance shrink, more data, lots of data, data overwhelm,
  data dominate, swamp, wash out, weight prior, weight data, combine prior data,
  pulled toward prior, sample size grows, sample size increases]
precision: [inverse variance, reciprocal variance, one over variance]
conjugate: [same family, same form, closed form]
credible interval: [credibility interval, credible region, posterior interval, Bayesian interval,
  error bar, margin of error, plausible range, plausible values, uncertainty interval, 95% interval,
  95 percent interval, confidence interval]
posterior predictive: [prediction interval, predict new, predict next, predict future,
  future observation, new observation, next observation, next value, new data point,
  prediction wider, predictive wider]
a known mean: [unknown variance, estimate variance, estimate noise, learn variance, mean is known]
sufficient statistic: [sufficiency, summarise data, summary statistic, compress data]
inverse gamma: [prior variance, prior for sigma, inv gamma, invgamma, IG]
choosing α and β: [pick alpha, set alpha, choose shape, moment matching, method of moments]
both unknown: [unknown mean and variance, mean and variance unknown, not know mean variance,
  neither mean variance, mean and variance together, two unknown parameters,
  mean variance same time]
normal-inverse-gamma: [normal-gamma, joint prior, NIG]
marginal: [integrate out, marginalise, nuisance parameter, average out, sum out, get rid parameter,
  eliminate parameter]
marginal posterior of the variance: [posterior of sigma squared, posterior sigma^2]
prior and data disagree: [prior conflict, contradict, prior wrong, prior far data, data far prior,
  data surprising, clash, prior mismatch, prior guess off]
prior for two unknowns: [prior sample size, prior worth, pseudo observations,
  imaginary observations, prior strength, strong prior, how confident prior, equivalent sample size]
t marginal: [t instead normal, t rather normal, t not normal, t versus normal, t come from]
plugging in: [plug in, point estimate variance, estimate of the variance, pretend variance known,
  use sample variance, treat variance known, ignore uncertainty, z instead t, "1.96", overconfident,
  too narrow]
t tends to the normal: [t become normal, t approach normal, t converge normal, t close normal,
  large degrees of freedom, t look normal]
drawing in two stages: [sample from posterior, simulate from posterior, sample joint posterior,
  generate posterior, direct sampling, composition sampling, ancestral sampling]
how many draws: [how many samples, how many simulations, how many iterations, number of simulations,
  number of draws, number of samples, enough samples, enough draws, simulations enough]
Monte Carlo error: [simulation accuracy, accurate simulation, simulation noise,
  different answer each run, change every run]
any function of the parameters: [derived quantity, transformed parameter, coefficient of variation,
  function of mu, propagate uncertainty, ratio of parameters, exceed threshold, above threshold,
  tail probability]
midges: [worked example, full analysis, complete analysis, start to finish, case study, insect]
conclusion: [report results, write up, present results, summarise results, communicate,
  report findings, write report, report analysis]
your own data: [csv, spreadsheet, Excel, load data, import data, read file, upload, own dataset,
  data file, load file]
today's posterior is tomorrow's prior: [sequential, more data arrive, new data arrive, update again,
  order of data, order of observations, order matter, posterior as prior, posterior new prior,
  online learning, second batch, all at once, incremental, collect more data, update twice]
changing units: [rescale, convert units, different units, centimetres, inches, unit of measurement]

# Part II
elicitation: [expert opinion, expert knowledge, expert belief, domain knowledge, turn into prior,
  informative prior, translate belief, encode knowledge, ask expert]
prior predictive: [prior reasonable, prior sensible, prior make sense, check prior,
  simulate from prior, prior realistic, prior plausible, prior imply, before seeing data]
sensitivity analysis: [prior sensitivity, robustness, sensitive prior, depend on prior,
  different priors, change prior, prior matter, prior affect, prior influence, another prior,
  subjective]
reference prior: [noninformative prior, non-informative prior, uninformative prior, objective prior,
  no prior information, no prior knowledge, know nothing, no idea, not know anything,
  no information, ignorance, default prior, let data speak, not have prior, no opinion,
  without prior, match frequentist, classical answer, neutral prior]
improper: [not integrate one, infinite area, not integrate 1, infinite integral, not normalisable,
  not real distribution]
Jeffreys' prior: [invariant prior, invariance]
IG(0.001, 0.001): [vague inverse gamma, vague variance prior, tiny alpha beta, small alpha beta]
highest-density interval: [HPD, HPDI, HPD interval, HDR, highest posterior density,
  highest posterior density interval, highest-density region, shortest interval, narrowest interval,
  smallest interval, interval skewed]
could the model have produced these data: [goodness of fit, model fit, fit data well, good fit,
  model any good, model good, model adequate, model wrong, model right, model correct,
  check assumptions, normality, normally distributed, data normal, normal assumption,
  misspecification, model criticism, model appropriate, model reasonable]
replicated data: [fake data, simulated data, synthetic data, simulate datasets]
bias: [systematic error, faulty instrument, miscalibrated, systematically, instrument wrong,
  instrument off, precise but wrong, confidently wrong, offset, broken instrument,
  accuracy precision]
does the code compute the posterior: [bug, debug, code right, code correct, test code, check code,
  implementation correct, verify code, code work, coverage]
Bayes factor: [hypothesis test, significance test, model selection, model comparison, model choice,
  compare models, which model, between two models, between models, better model, choose model,
  test hypothesis, strength of evidence, statistically significant, significance,
  compare hypotheses, competing models, support hypothesis]
point null: [null hypothesis, mean is zero, effect is zero, no effect, exactly zero, equal zero,
  sharp null, any effect, different from zero]
marginal likelihood: [normalising constant, integrated likelihood, model evidence, denominator,
  probability of the data]
evidence is a forecasting record: [prequential, chain rule, one step ahead, product of predictions]
vague prior is not neutral: [favour null, prefer null, support null, Bartlett, Occam,
  Bayes factor sensitive, Bayes factor depend prior, Bayes factor wide prior,
  Bayes factor vague prior, Bayes factor improper]
default Bayes factor: [JZS, JASP]
comparing two groups: [two samples, two populations, A/B test, treatment control, two treatments,
  group bigger, group larger, group better, group higher, groups differ, two means,
  difference in means]
means are not individuals: [overlap, individual versus average, random individual,
  probability of superiority, one individual]
unequal variances: [Behrens-Fisher, Welch, different variances, different spreads,
  different standard deviations, variances differ, not same variance, variances not equal,
  heteroscedastic]
data come in pairs: [paired, matched, before after, same subjects, same people, same patients,
  same person, repeated measures, twins, pre post, measured twice, dependent samples]
semi-conjugate: [conditionally conjugate, independent priors, separate priors]
Gibbs sampler: [MCMC, Markov chain Monte Carlo, alternate, one parameter at a time, take turns]
full conditional: [conditional given everything, given all other]
warm-up: [burn-in, burnin, convergence, converge, first samples, first draws, first iterations,
  early samples, early draws, initial samples, initial draws, starting value, starting point,
  initial value, beginning chain, start chain]
sweep preserves the posterior: [stationary distribution, invariant distribution, Gibbs valid]
autocorrelation: [correlated draws, correlated samples, draws correlated, samples correlated,
  draws not independent, samples not independent, sticky, slow mixing, ACF,
  serial correlation]

# Part III
linear regression: [linear model, Bayesian linear regression, Bayesian regression, fit line,
  straight line, best fit line, trend, y from x, relationship between]
slope: [gradient]
least squares: [OLS, ordinary least squares, maximum likelihood, MLE, classical regression,
  frequentist regression, normal equations]
ridge regression: [regularisation, penalty, penalised, L2, shrink coefficients, lasso]
collinear: [multicollinearity, collinearity, correlated predictors, predictors correlated]
checking the line: [residual plot, regression assumptions, regression diagnostics, linearity,
  nonlinear, curved, heteroscedasticity, constant variance, line fit well]
model for logarithms: [log transform, take logs, log scale, log-log, power law, lognormal,
  transform data, allometry, multiplicative, positive data]
indicator: [dummy variable, categorical, factor variable, binary predictor, one-hot, gender]
holding the others fixed: [control for, adjust for, multiple regression, interpret coefficient,
  ceteris paribus, coefficient change, keeping constant]
confounding: [omitted variable, lurking variable, causation, causal, third variable,
  hidden variable, spurious, Simpson]
which predictors: [variable selection, feature selection, which variables, which features,
  include variables, overfitting, too many predictors, choose predictors, choose variables, subset,
  stepwise, cross-validation]
predictor: [covariate, regressor, explanatory variable, independent variable, feature, input]
response: [outcome, dependent variable]
g-prior: [Zellner]
multivariate normal: [bivariate normal, MVN, multivariate Gaussian]
many groups: [several groups, multiple groups, more than two groups, lots of groups, meta-analysis,
  combine studies, several studies, several experiments, multiple comparisons]
hierarchical model: [multilevel, multi-level, multilevel model, random effects,
  random effects model, mixed model, mixed effects, hyperprior, nested, grouped data,
  clustered data, prior on prior]
partial pooling: [borrow strength, share information, borrow information, sharing between groups]
no pooling and complete pooling: [separately or together, analyse separately, lump, combine groups,
  unpooled, pool or not]
shrinkage: [pulled toward, pull toward, grand mean, overall mean, overall average, James-Stein,
  shrunk, move toward average]
exchangeable: [interchangeable]
how much do the schools differ: [between-group variance, between-group variation, groups vary,
  heterogeneity, estimate tau, group-level variance, variation between groups]
half-Cauchy: [prior for tau, prior group-level, prior between-group]
outliers: [extreme values, extreme observation, extreme point, weird, strange, unusual, anomaly,
  anomalous, bad data, bad measurement, bad point, odd value, wild, contaminated, far from rest,
  far from others, way off, rogue, freak, suspicious value, stray, crazy]
t errors: [t likelihood, robust model, robust regression, heavy-tailed likelihood, Student t model]
weight for each observation: [downweight, down-weight, less weight]
data augmentation: [auxiliary variable, hidden variable]
influence function: [influential, influence one observation, influence single, single point affect,
  leverage]
how heavy are the tails: [choose nu, estimate nu, choose degrees of freedom,
  estimate degrees of freedom, pick degrees of freedom, learn degrees of freedom]
underflow: [log-sum-exp, overflow, numerical stability, rounds to zero, too small computer, NaN]
two measurements at once: [multivariate data, bivariate, two variables, several variables,
  two outcomes, two dimensions, multiple measurements]
inverse Wishart: [prior covariance]
correlation: [related, association, associated, relationship, move together,
  correlation coefficient, Pearson]
importance sampling: [reweight, importance weights, weighted draws]
missing measurement: [missing data, imputation, missing value, fill in, impute, incomplete,
  unobserved, predict one from other]
which species: [classify, classification, which class, which group belong, assign group,
  identify species, which category]
expected cost: [loss function, expected loss, decision theory, utility, Bayes risk, make decision,
  false positive, false negative, misclassification, cost of error, asymmetric loss, cutoff,
  optimal decision, mistake worse, costly]

# Part IV
proportion: [percent, coin, yes/no, binary data, success rate, percentage, conversion rate, Bernoulli,
  fraction, heads, pass fail, survey, poll, probability of success]
beta distribution: [prior proportion, prior for probability, between 0 and 1]
successes and failures add: [update beta, beta posterior, beta update]
rule of succession: [zero successes, no successes, never happened, next trial, sunrise]
beta-binomial: [future successes, predict successes, future trials]
counts of rare events: [count data, number of events, events per, per year, per day, per hour,
  arrivals, accidents, event rate, gamma-Poisson, incidence]
overdispersed: [overdispersion, variance larger than mean, variance bigger than mean,
  variance exceeds mean, extra variation, Poisson not fit, more variable than]
nothing is conjugate: [no conjugate, not conjugate, non-conjugate, nonconjugate, no closed form,
  intractable, without conjugate, not solve integral, no formula]
Laplace's approximation: [Laplace approximation, normal approximation, quadratic approximation,
  approximate posterior normal, approximate posterior Gaussian, Taylor, second derivative,
  asymptotic normality]
mode: [MAP, maximum a posteriori, most likely value, most probable value, peak]
Metropolis algorithm: [Metropolis-Hastings, random walk Metropolis, MH, accept reject,
  acceptance probability, acceptance ratio, accept worse, accept proposal, random walk]
acceptance rate: [step size, proposal width, proposal scale, proposal variance, tune, tuning,
  jump size, rejected, rejects, big step, proposal step, too many rejections]
have the chains converged: [stop sampler, stop running, long enough, how long run, multiple chains,
  several chains, chains disagree, chains agree, chain stuck, MCMC worked, trust MCMC,
  MCMC diagnostics, trust sampler, settled]
logistic regression: [binary outcome, binary response, yes/no outcome, generalised linear model,
  GLM, link function, sigmoid, probit, probability depend]
extrapolation: [outside range, beyond range, out of range, outside data, far from data]
PyMC: [Stan, JAGS, BUGS, probabilistic programming, PPL, library MCMC, package MCMC,
  automatic sampler, pymc3, NumPyro]
Hamiltonian Monte Carlo: [gradient sampler, momentum]
non-centred: [reparameterisation, non-centred parameterisation, fix divergences, remove divergences,
  rid divergences, avoid divergences, reparameterise]

# Appendices
what you need: [prerequisites, background, need to know, before starting, maths needed,
  prior knowledge course, calculus]
what you will learn: [syllabus, overview, course cover, topics covered, outline]
in your browser: [without installing, online notebook, cloud, Google Colab, run online]
your own machine: [locally, laptop, own computer, pip, virtual environment, offline, install Python,
  conda]
mixed revision: [exam, practice questions, quiz, test myself, review questions, mock, revise]
homework: [assignment, coursework, problem set, submit, hand in]
formula sheet: [cheat sheet, crib sheet, formulae, summary of formulas, list of formulas,
  all formulas, all equations, key equations, quick reference]
notation: [symbols, Greek letters, letters stand]
translating other sources: [different notation, other notation, other parameterisation,
  different parameterisation, Wikipedia, scaled inverse chi-squared]
another book: [textbook, further reading, other books]
tempting errors: [common mistakes, pitfalls, mistakes slides, errors slides, mistakes lecture,
  errors lecture notes, slides wrong, misconceptions]
sources of the data: [data come from, dataset source, citation, cite]
data set: [dataset]
probability you need: [refresher, probability basics, probability review, recap probability]
density: [pdf, density greater than 1, density above one, area under curve]
total variance: [iterated expectation, tower rule, tower property, variance decomposition]
gamma function: [factorial]
matrices: [linear algebra]
Cholesky factor: [Cholesky decomposition, matrix square root]
inverse: [invert]
∝: [proportional to, proportional sign, proportionality, proportional symbol]

# Other technical names
Bayes factor against a zero mean: [t test, one-sample t test]
Bayes' rule: [Bayes' theorem, Bayes' law, Bayes' formula]
calibrated: [simulation-based calibration, SBC]
change of variable: [transformation of variables, Jacobian]
chi: [chi-squared, chi2]
choosing a prior: [pick a prior, select a prior, prior selection, prior specification]
decision boundary: [classify, classifier, classification, discriminant analysis]
degrees of freedom: [df]
difference of two means: [t test, two-sample t test]
distribution function: [cdf, cumulative distribution function]
effective sample size: [n_eff, neff]
divergence: [divergent transition]
equal-tailed: [ETI, central interval, quantile interval, percentile interval]
flat prior: [uniform prior]
from ranges to parameters: [hyperparameter]
funnel: [Neal's funnel]
independent: [iid, i.i.d.]
log odds: [logit]
mixture of normals: [scale mixture]
Monte Carlo standard error: [MC error, simulation error]
No-U-Turn Sampler: [NUTS]
normal distribution: [Gaussian, Gaussian distribution, bell curve]
posterior predictive p-value: [Bayesian p-value]
prediction: [prediction interval, predictive interval]
proportional: [proportional sign, proportionality]
quantile: [percentile]
R-hat: [Gelman-Rubin, potential scale reduction, PSRF, convergence, converge,
  convergence diagnostic]
random-effects model: [ANOVA, analysis of variance, multilevel model]
regression to the mean: [regression toward the mean, regression towards the mean]
running the code: [install, installation, setup]
shared variance: [pooled variance, equal variances]
sigma 2: [sigma squared]
standard deviation: [sd, std, stdev]
Student's t: [t distribution, Student's t distribution]
trace plot: [traceplot, convergence, converge, mixing]
