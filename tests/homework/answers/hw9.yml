# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - - "beta / rng.gamma(alpha_0 + n / 2, size=len(mu))"
      - "1 / rng.gamma(alpha_0 + n / 2, 1 / beta)"
  wrong:
    - ["np.sqrt(1 / a)", "1 / a", "given the variance"]
    - [" + n * (ybar - mu) ** 2", "", "about ybar"]
    - ["squares / 2", "squares", "not halved"]
    - [", size=len(mu))", ")", "the draw of sigma2"]
    - ["alpha_0 + n / 2", "alpha_0 + (n - 1) / 2", "the draw of sigma2"]
    - ["alpha_0 + n / 2", "alpha_0 + n // 2"]
    - ["tau_0**2", "tau_0"]
q2:
  right:
    - ["V * np.sum(ybar_j / V_j)", "np.average(ybar_j, weights=1 / V_j)"]
  wrong:
    - [" + B**2 * V", "", "doubt about mu"]
    - ["sigma**2 / n_j", "sigma**2 + 0 * n_j", "not divided by n_j"]
    - ["V * np.sum(ybar_j / V_j)", "ybar_j.mean()", "plain average"]
    - ["B * m + (1 - B) * ybar_j", "(1 - B) * m + B * ybar_j"]
    - ["tau**2", "tau"]
q3:
  right:
    - ["np.arange(0.01, 50, 0.02)", "np.linspace(0, 50, 2501)"]
    - ["", "taus = np.linspace(0, 10, 501)  # the name is reused for a plot"]
    - ["", "del taus  # an earlier release of the question did not name the grid"]
  wrong:
    - ["np.log(V) - ", "-", "root V"]
    - ["np.arange(0.01, 50, 0.02)", "np.arange(0.01, 10, 0.02)", "stops too soon"]
    - ["", "interval = np.quantile(mu, [0.05, 0.95])", "each tail"]
    - ["", "estimate = ybar_j[leader]", "no pooling"]
    - ["", "estimate = shrink(ybar_j, n_j, 6.5, spread)[0][leader]", "plugging in the mean"]
    - ["", "estimate = shrink(ybar_j, n_j, 6.5, taus[weights.argmax()])[0][leader]"]
    - ["", "spread = taus[weights.argmax()]"]
    - ["", "spread = taus[np.searchsorted(weights.cumsum(), 0.5)]"]
