# Each row is [old, new] or [old, new, hint]; see Case in ../answer_cases.py.
q1:
  right:
    - ["np.mean(replicated >= observed)", "np.sum(replicated > observed) / len(mu)"]
  wrong:
    - ["replicated >= observed", "replicated <= observed", "the other tail"]
    - ["mu, np.sqrt(sigma2)", "mu, sigma2", "given the variance"]
    - ["mu, np.sqrt(sigma2)", "mu, np.sqrt(sigma2.mean())", "average variance"]
    - ["replicated >= observed", "abs(replicated) >= abs(observed)", "both tails"]
    - ["replicated >= observed", "replicated >= 0"]
    - ["np.sqrt(sigma2), size", "y.std(), size"]
q2:
  right:
    - ["np.cumsum(biased - unbiased)", "list(np.cumsum(biased) - np.cumsum(unbiased))"]
  wrong:
    - ["len(y)), np.cumsum(y) - y", "len(y)) + 1, np.cumsum(y)", "forecast itself"]
    - ["sigma**2 + tau2", "sigma**2", "doubt about mu"]
    - ["np.cumsum(biased - unbiased)", "biased - unbiased", "not added up"]
    - ["1 / tau_0**2", "1 / tau_0", "tau_0 is taken as a variance"]
    - ["biased - unbiased", "unbiased - biased"]
    - ["np.sqrt(sigma**2 + tau2)", "sigma + np.sqrt(tau2)"]
q3:
  right:
    - ["", "chance = 0.8 * factor / (0.8 * factor + 0.2)"]
  wrong:
    - ["kappa=2, nu=4, sigma2=0.2**2", "kappa=2, nu=4, sigma2=0.2", "prior's variance"]
    - ["posterior.rvs", "biased.rvs", "from the prior"]
    - ["factor * 0.8 / 0.2", "factor", "even prior odds"]
    - ["", "factor = 1 / factor"]
    - ["", "factor = np.log(factor)"]
    - ["", "chance = 0.8 * factor"]
    - ["", "sigma2 = np.sqrt(sigma2)"]
