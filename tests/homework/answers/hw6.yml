# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - ["n * y.var()", "np.sum((y - y.mean()) ** 2)"]
  wrong:
    - ["alpha_0 + n / 2", "alpha_0 + n // 2"]
    - ["y.var()", "y.var(ddof=1)"]
    - ["+ conflict / 2", "+ 0"]
    - ["special.gammaln(alpha_n)", "np.log(special.gamma(alpha_n))"]
    - ["np.log(2 * np.pi)", "np.log(np.pi)"]
    - ["kappa_0 / kappa_n) / 2", "kappa_0 / kappa_n)"]
