# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - - "stats.t.interval(probability, 2 * alpha_n, mu_n, scale)"
      - "mu_n + scale * stats.t.ppf([(1 - probability) / 2, (1 + probability) / 2], 2 * alpha_n)"
  wrong:
    - ["t.interval(probability, 2 * alpha_n,", "norm.interval(probability,", "plug-in"]
    - ["probability, 2 * alpha_n,", "probability, alpha_n,", "wrong-df"]
    - - "stats.t.interval(probability, 2 * alpha_n, mu_n, scale)"
      - "bl.StudentT(df=2 * alpha_n, loc=mu_n, scale=scale).interval(probability)"
      - "It calls bayeslib"
    - ["probability, 2 * alpha_n,", "probability, int(2 * alpha_n),"]
    - ["interval(probability,", "interval(0.95,"]
    - ["(alpha_n * kappa_n)", "alpha_n"]
q2:
  right:
    - - "stats.norm.pdf(mu, mu_n, np.sqrt(variances / kappa_n)).mean()"
      - "integrate.quad(lambda p: stats.norm.pdf(mu, mu_n, np.sqrt(stats.invgamma.ppf(p, alpha_n, scale=beta_n) / kappa_n)), 0, 1, epsrel=1e-3)[0]"
  wrong:
    - - "stats.norm.pdf(mu, mu_n, np.sqrt(variances / kappa_n))"
      - "stats.t.pdf(mu, 2 * alpha_n, mu_n, np.sqrt(beta_n / alpha_n / kappa_n))"
      - "It calls stats.t"
    - ["np.sqrt(variances / kappa_n)", "np.sqrt(variances.mean() / kappa_n)"]
    - ["variances / kappa_n", "variances"]
    - ["scale=beta_n", "beta_n"]
q3:
  right:
    - ["", "sd = np.sqrt(posterior.beta / (posterior.alpha - 1) / posterior.kappa)"]
  wrong:
    - ["scale * np.sqrt(df / (df - 2))", "scale", "t-scale"]
    - ["", "estimate = y.mean()"]
    - ["", "sd = sd**2"]
    - ["", "interval = stats.norm.interval(0.95, estimate, sd)"]
    - ["", "interval = stats.t.interval(0.95, df, estimate, sd)"]
    - ["", "interval = stats.t.interval(0.95, 4, estimate, scale)"]
