# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - ["kappa_0 * n / kappa_n", "1 / (1 / n + 1 / kappa_0)"]
  wrong:
    - [" + conflict / 2", "", "no-conflict"]
    - ["(n - 1) * s**2", "n * s**2", "divisor"]
    - ["n / 2", "n // 2"]
    - ["s**2", "s"]
    - ["conflict / 2", "conflict"]
    - ["(ybar - mu_0)", "(ybar - mu_n)"]
q2:
  right:
    - - "stats.invgamma.logpdf(sigma2, alpha_0, scale=beta_0)"
      - "stats.gamma.logpdf(1 / sigma2, alpha_0, scale=1 / beta_0) - 2 * np.log(sigma2)"
  wrong:
    - ["np.sqrt(sigma2 / kappa_0)", "sigma2 / kappa_0", "variance-for-sd"]
    - ["alpha_0, scale=beta_0)", "alpha_0, beta_0)", "scale-as-shift"]
    - - "stats.invgamma.logpdf(sigma2, alpha_0, scale=beta_0)"
      - "np.log(stats.invgamma.pdf(sigma2, alpha_0, scale=beta_0))"
    - - "stats.norm.logpdf(mu, mu_0, np.sqrt(sigma2 / kappa_0))"
      - "np.log(stats.norm.pdf(mu, mu_0, np.sqrt(sigma2 / kappa_0)))"
    - ["first +", "first *"]
    - ["sigma2 / kappa_0", "sigma2"]
q3:
  right:
    - - ""
      - "interval = bl.KnownMean(mu=0, sigma2=bl.InverseGamma(alpha=alpha_n, beta=beta_n)).sigma.hdi()"
    - ["", "interval = np.sqrt(bl.InverseGamma(alpha=alpha_n, beta=beta_n).hdi(0.95))"]
    - - ""
      - "tails = np.linspace(0.0001, 0.0499, 499)\nends = np.sqrt(stats.invgamma.ppf([tails, tails + 0.95], alpha_n, scale=beta_n))\ninterval = ends[:, np.ptp(ends, axis=0).argmin()]"
  wrong:
    - ["y.std(ddof=1)", "y.std()", "divisor"]
    - ["(alpha_n + 1)", "(alpha_n + 1.5)", "joint-mode"]
    - ["5 * 3**2", "5 * 3", "variance-for-sd"]
    - ["", "estimate = y.mean()"]
    - ["", "likeliest = beta_n / (alpha_n - 1)"]
    - ["", "interval = interval**2"]
    - ["", "interval = np.sqrt(stats.invgamma.interval(0.95, alpha_n + 0.5, scale=beta_n))"]
    - ["", "interval = np.sqrt(stats.invgamma.interval(0.9, alpha_n, scale=beta_n))"]
    - ["5 / 2, 5 * 3**2 / 2", "5, 3**2"]
