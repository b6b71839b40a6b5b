# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - ["np.linalg.solve(K_n, K_0 @ m_0 + X.T @ y)", "np.linalg.inv(K_n) @ (K_0 @ m_0 + X.T @ y)"]
    - ["residuals @ residuals + gap @ K_0 @ gap", "y @ y + m_0 @ K_0 @ m_0 - m_n @ K_n @ m_n"]
  wrong:
    - ["X.T @ X", "X.T * X", "regression-misshapen"]
    - ["X.T @ X", "X @ X", "regression-misshapen"]
    - ["K_0 @ m_0", "K_0 * m_0", "regression-misshapen"]
    - ["gap @ K_0 @ gap", "gap * K_0 * gap", "regression-misshapen"]
    - ["residuals @ residuals", "residuals**2", "regression-misshapen"]
    - ["gap @ K_0 @ gap", "np.sum(gap * K_0 * gap)", "regression-star-for-at"]
    - - "np.linalg.solve(K_n, K_0 @ m_0 + X.T @ y)"
      - "K_n**-1 @ (K_0 @ m_0 + X.T @ y)"
      - "regression-reciprocals"
    - - "np.linalg.solve(K_n, K_0 @ m_0 + X.T @ y)"
      - "K_n @ (K_0 @ m_0 + X.T @ y)"
      - "regression-not-inverted"
    - ["gap @ K_0 @ gap", "gap @ np.linalg.inv(K_0) @ gap", "regression-not-inverted"]
    - ["K_0 @ m_0 + ", "", "regression-no-prior"]
    - ["K_0 @ m_0 + ", "m_0 + ", "regression-no-prior"]
    - ["X.T @ X", "len(y)", "regression-count-for-xx"]
    - [" + gap @ K_0 @ gap", "", "regression-no-conflict"]
    - ["gap @ K_0 @ gap", "gap @ gap", "regression-wrong-conflict"]
    - ["gap @ K_0 @ gap", "gap @ K_n @ gap", "regression-wrong-conflict"]
    - ["y - X @ m_n", "y - X @ m_0", "regression-wrong-residuals"]
    - ["residuals @ residuals", "np.linalg.norm(residuals)", "regression-not-squared"]
    - ["squares / 2", "squares", "regression-lost-half"]
    - ["len(y) / 2", "len(y)", "regression-lost-half"]
    - ["len(y) / 2", "(len(y) - len(m_0)) / 2", "regression-costs-twice"]
    - ["return m_n, K_n", "return K_n, m_n", "in that order"]
    - ["squares / 2", "squares / 7", "Look again at beta_n."]
    - ["len(y) / 2", "len(y) // 2"]
    - ["len(y) / 2", "np.ceil(len(y) / 2)"]
q2:
  right:
    - ["1 + k if new else k", "k + new"]
  wrong:
    - ["c @ np.linalg.solve", "c * np.linalg.solve", "regression-misshapen"]
    - - "c @ np.linalg.solve(K_n, c)"
      - "np.sum(c * np.linalg.inv(K_n) * c)"
      - "regression-star-for-at"
    - ["np.linalg.solve(K_n, c)", "(1 / K_n) @ c", "regression-reciprocals"]
    - ["np.linalg.solve(K_n, c)", "K_n @ c", "regression-not-inverted"]
    - ["1 + k if new else k", "k", "regression-line-for-new"]
    - ["1 + k if new else k", "1 + k", "regression-new-for-line"]
    - ["1 + k if new", "1 if new", "regression-noise-alone"]
    - ["c @ np.linalg.solve(K_n, c)", "1 / (c @ K_n @ c)", "regression-wrong-k"]
    - ["2 * alpha_n", "alpha_n", "regression-wrong-df"]
    - ["2 * alpha_n", "2 * alpha_n - len(c)", "regression-wrong-df"]
    - ["np.sqrt(factor", "(factor", "regression-no-root"]
    - ["t.interval(probability, 2 * alpha_n,", "norm.interval(probability,", "plug-in"]
    - ["2 * alpha_n", "2 * int(alpha_n)"]
q3:
  right:
    - - ""
      - "slope = np.polyfit(boiling, y, 1)[0]; estimate = np.exp(np.polyval(np.polyfit(boiling, y, 1), 202))"
    - ["", "estimate = round(estimate, 3)"]
  wrong:
    - ["loc[1]", "reference(1).update(boiling, y).loc", "regression-no-intercept"]
    - ["[1, 202]", "[0, 202]", "regression-no-intercept"]
    - ["update(X, y)", "update(X[:-1], y[:-1])", "regression-outlier-dropped"]
    - ["loc[1]", "loc[0]", "regression-wrong-row"]
    - ["np.log(pressure)", "pressure", "regression-no-logs"]
    - ["np.log(", "np.log10(", "regression-base-ten"]
    - ["np.exp(", "10 ** np.array(", "regression-base-ten"]
    - ["np.exp(", "(", "regression-still-logs"]
    - - "np.exp(log_reading.interval(0.95))"
      - "estimate - log_reading.loc + log_reading.interval(0.95)"
      - "regression-centre-alone"
    - ["posterior.predictive(", "posterior.contrast(", "regression-line-for-new"]
    - - "np.exp(log_reading.interval(0.95))"
      - "np.exp(stats.t.interval(0.95, 10, log_reading.loc, log_reading.scale))"
      - "regression-wrong-df"
    - ["", "estimate = np.exp(log_reading.loc + log_reading.scale**2 / 2)", "lognormal"]
    - ["", "estimate = np.exp(log_reading.loc + log_reading.var() / 2)", "lognormal"]
    - ["", "estimate = np.exp(log_reading.loc + posterior.beta / posterior.alpha / 2)", "lognormal"]
    - ["", "estimate = np.mean(interval)"]
