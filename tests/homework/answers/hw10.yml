# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - - "special.comb(m, new) * np.exp(log_ratio)"
      - "np.exp(log_ratio - special.betaln(new + 1, m - new + 1)) / (m + 1)"
  wrong:
    - ["b_0 + n - k", "b_0 + n", "all the trials"]
    - ["special.comb(m, new) * ", "", "binomial coefficient"]
    - ["np.exp(log_ratio)", "special.beta(a_n + new, b_n + m - new) / special.beta(a_n, b_n)"]
    - ["np.arange(m + 1)", "np.arange(m)"]
q2:
  right:
    - ["log_u < there - here", "np.exp(log_u) < np.exp(min(0, there - here))"]
  wrong:
    - ["np.log(uniforms)", "uniforms", "the uniform itself"]
    - ["log_u < there - here", "log_u < here - there", "upside down"]
    - ["log_u < there - here", "there > here", "only ever goes uphill"]
    - ["point, here = point + step, there", "point += step", "compared with the start"]
    - ["    chain.append", "        chain.append", "even when you stay"]
    - ["np.array(chain)", "np.array(chain, type(start))", "array of integers"]
    - ["log_u < there - here", "np.exp(log_u) < np.exp(there) / np.exp(here)"]
    - ["chain = []", "chain = [start]"]
q3:
  right:
    - ["", "chance = stats.betabinom.sf(17, 20, 1 + correct, 31 - correct)"]
    - ["", "del thetas, log_posterior  # an earlier release of the question did not name these"]
    - - ""
      - "thetas = np.linspace(0, 3, 301); log_posterior = lambda theta, x: 0  # other uses of the names"
    - ["phi - 2 * theta", "np.log(4 * theta * np.exp(-2 * theta))"]
  wrong:
    - ["log_prior + phi", "log_prior", "without the Jacobian"]
    - ["", "chance = next_trials(correct, 30, 1, 1, 20)[19:].sum()", "more than 18"]
    - ["", "chance = stats.binom.sf(17, 20, (1 + correct) / 32)"]
    - ["", "slope = phis.mean()", "mean of phi"]
    - ["", "slope = np.median(thetas)", "the median"]
    - ["", "slope = np.exp(phis[500:].mean())"]
    - ["", "estimate = special.expit(4 * slope)", "plugging in"]
    - ["", "estimate = np.median(special.expit(4 * thetas))", "the median"]
    - ["log_likelihood + log_prior + phi", "log_likelihood + phi", "lacks the prior"]
    - ["log_likelihood + log_prior + phi", "log_likelihood", "lacks the prior"]
    - ["phi - 2 * theta", "phi - theta / 2", "the wrong rate"]
