# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - ["b / a, np.sqrt(1 / a)", "[b / a, a**-0.5]"]
    - ["np.sum(y)", "len(y) * y.mean()"]
  wrong:
    - ["np.sum(y)", "len(y) * round(y.mean(), 1)", "rounded"]
    - ["np.sqrt(1 / a)", "1 / a"]
    - ["len(y) / sigma**2", "1 / sigma**2"]
    - ["np.sum(y)", "np.mean(y)"]
    - ["tau_0**2", "tau_0"]
    - ["sigma**2", "np.var(y)"]
    - ["b / a, np.sqrt(1 / a)", "np.sqrt(1 / a), b / a"]
q2:
  right:
    - ["np.trapezoid(height, grid)", "(height.sum() * (grid[1] - grid[0]))"]
    - ["np.trapezoid(height, grid)", "(height.mean() * np.ptp(grid) * len(grid) / (len(grid) - 1))"]
    - ["np.trapezoid(height, grid)", "(height[1:] @ np.diff(grid))"]
    - ["np.trapezoid(height, grid)", "(height[:-1] @ np.diff(grid))"]
    - - "np.trapezoid(height, grid)"
      - "__import__('scipy.integrate').integrate.simpson(height, x=grid)"
    - ["y[:, None], grid, sigma).sum(axis=0)", "y.mean(), grid, sigma / np.sqrt(len(y)))"]
  wrong:
    - ["np.trapezoid(height, grid)", "height.sum()", "wrong-area"]
    - - "height / np.trapezoid(height, grid)"
      - "stats.norm.pdf(grid, *update(y, sigma, mu_0, tau_0))"
      - "come from the formula"
    - - "np.exp(log_height - log_height.max())"
      - "stats.norm.pdf(grid, *update(y, sigma, mu_0, tau_0))"
    - ["stats.norm.logpdf(grid, mu_0, tau_0)", "0 * grid"]
    - [".sum(axis=0)", ".mean(axis=0)"]
    - ["mu_0, tau_0)\n    log", "mu_0, tau_0**2)\n    log"]
    - ["np.trapezoid(height, grid)", "np.trapezoid(height)"]
q3:
  right:
    - ["", "interval = estimate - 1.96 * tau_n, estimate + 1.96 * tau_n"]
  wrong:
    - ["estimate, tau_n)", "estimate, tau_n**2)", "variance-for-sd"]
    - ["np.sqrt(tau_n**2 + 80**2)", "tau_n", "mean-for-next"]
    - ["", "estimate = y.mean()"]
    - ["", "interval = estimate - 2 * tau_n, estimate + 2 * tau_n"]
    - ["", "interval = stats.norm.ppf([0.05, 0.95], estimate, tau_n)"]
    - ["", "next_run = stats.norm.interval(0.95, estimate, 80)"]
    - ["", "next_run = stats.norm.interval(0.95, estimate, 80 + tau_n)"]
