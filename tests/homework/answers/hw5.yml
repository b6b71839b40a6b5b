# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - - "1 / rng.gamma(alpha_n, 1 / beta_n, size)"
      - "stats.invgamma.rvs(alpha_n, scale=beta_n, size=size, random_state=rng)"
  wrong:
    - ["np.sqrt(sigma2 / kappa_n)", "np.sqrt(sigma2)", "no-kappa"]
    - ["np.sqrt(sigma2 / kappa_n)", "sigma2 / kappa_n", "variance-for-sd"]
    - ["1 / beta_n, size", "beta_n, size", "rate-for-scale"]
    - - "rng.normal(mu_n, np.sqrt(sigma2 / kappa_n))"
      - "mu_n + np.sqrt(sigma2 / kappa_n) * rng.uniform(-(3**0.5), 3**0.5, size)"
      - "another distribution"
    - - "rng.normal(mu_n, np.sqrt(sigma2 / kappa_n))"
      - "mu_n + np.sqrt(sigma2 / kappa_n) * rng.triangular(-(6**0.5), 0, 6**0.5, size)"
      - "another distribution"
    - ["rng.normal(mu_n", "np.random.normal(mu_n", "the generator that you are given"]
    - ["np.sqrt(sigma2 / kappa_n))", "np.sqrt(sigma2.mean() / kappa_n), size)"]
    - ["return mu, sigma2", "return mu, np.sqrt(sigma2)"]
    - ["return mu, sigma2", "return mu, rng.permutation(sigma2)"]
q2:
  right:
    - ["(1 + 1 / kappa_n)", "(kappa_n + 1) / kappa_n"]
  wrong:
    - ["(1 + 1 / kappa_n)", "1"]
    - ["(1 + 1 / kappa_n)", "(1 / kappa_n)"]
    - ["2 * alpha_n", "alpha_n"]
    - ["t.interval(probability, 2 * alpha_n,", "norm.interval(probability,"]
q3:
  right:
    - ["", "interval = np.percentile(p.predictive.rvs(200_000, rng), [2.5, 97.5])"]
  wrong:
    - ["np.quantile(birds", "np.quantile(mu", "mean-for-next"]
    - - ""
      - "interval = next_interval(p.loc, p.kappa, p.alpha, p.beta, 0.95)"
      - "exact t distribution"
    - ["", "interval = np.quantile(rng.normal(p.loc, np.sqrt(sigma2)), [0.025, 0.975])"]
    - ["", "interval = stats.norm.interval(0.95, p.loc, scale)"]
    - ["", "interval = np.percentile(birds, [0.025, 0.975])"]
    - ["", "chance = 1 - chance"]
    - ["", "chance = stats.norm.sf(4500, p.loc, scale)"]
    - ["", "estimate = y.mean()"]
