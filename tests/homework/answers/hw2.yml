# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - ["np.sum((y - mu) ** 2)", "len(y) * np.mean((y - mu) ** 2)"]
  wrong:
    - ["prior_sd**2", "prior_sd", "variance-for-sd"]
    - ["(y - mu)", "(y - y.mean())", "own-mean"]
    - ["len(y) / 2", "len(y) // 2"]
    - ["len(y) / 2", "(len(y) - 1) / 2"]
    - ["(alpha_0 - 1)", "alpha_0"]
    - ["** 2) / 2", "** 2)"]
q2:
  right:
    - ["1 / high, 1 / low", "1 / np.array([high, low])"]
  wrong:
    - ["scale=1 / beta)", "scale=beta)", "rate-for-scale"]
    - ["1 / high, 1 / low", "1 / low, 1 / high", "reversed"]
    - ["(1 - probability) / 2", "1 - probability"]
    - ["(1 - probability) / 2", "0.025"]
    - ["1 / high, 1 / low", "low, high"]
q3:
  right:
    - - ""
      - "interval = bl.InverseGamma(alpha=alpha_n, beta=beta_n).hdi(0.95); interval = np.sqrt(interval)"
    - - ""
      - "interval = bl.KnownMean(mu=15, sigma2=bl.InverseGamma(alpha=alpha_n, beta=beta_n)).sigma.hdi()"
    - ["", "chance = stats.gamma.cdf(1 / 1.44, alpha_n, scale=1 / beta_n)"]
  wrong:
    - ["np.sqrt(variance_interval(", "(variance_interval(", "prior-on-sd"]
    - ["(alpha_n - 1)", "alpha_n", "mean-precision"]
    - ["", "estimate = beta_n / (alpha_n + 1)"]
    - ["", "estimate = stats.invgamma.median(alpha_n, scale=beta_n)"]
    - ["", "chance = stats.invgamma.sf(1.2, alpha_n, scale=beta_n)"]
    - ["", "chance = 1 - chance"]
    - ["", "interval = np.sqrt(variance_interval(alpha_n, beta_n, 0.9))"]
    - ["", "interval = np.sqrt(variance_interval(alpha_n + 0.5, beta_n, 0.95))"]
