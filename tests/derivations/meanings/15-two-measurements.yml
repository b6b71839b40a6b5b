symbols: |
  n: one of 3, 4
  d = 2
  i: index to n
  data y
  \mu, \mu_0, y_i, \tilde y, u, c, x, m: vector d
  \Sigma, \Psi, \Psi_0, V: covariance d
  \kappa_0, k: positive
  \nu, \nu_0: positive, 4 to 6
  \Sigma \sim \mathrm{IW}(\nu_0, \Psi_0)
  \mu \sim \mathrm{N}(\mu_0, \Sigma/\kappa_0)
  y_i \sim \mathrm{N}(\mu, \Sigma)
  \bar y = \sum y_i/n
  S = \sum y_iy_i^\top - n\bar y\bar y^\top
  D = \sum (y_i - \mu)(y_i - \mu)^\top
  Q_0 = \Psi_0 + \kappa_0(\mu - \mu_0)(\mu - \mu_0)^\top
  \kappa_n = \kappa_0 + n
  \nu_n = \nu_0 + n
  \mu_n = \mu_0 + \sum (y_i - \mu_0)/\kappa_n
  \Psi_n = \Psi_0 + \sum y_iy_i^\top + \kappa_0\mu_0\mu_0^\top - \kappa_n\mu_n\mu_n^\top

places:
  - at: [$\rho$]
    symbols: |
      \sigma_1^2 = \Sigma_{11}
      \sigma_2^2 = \Sigma_{22}
      \rho = \Sigma_{12}/(\sigma_1\sigma_2)
      z_1 = u_1/\sigma_1
      z_2 = u_2/\sigma_2
  - at: [$G$]
    symbols: |
      # The blocks are 1 × 1 here. tests/theorems checks larger ones.
      G = \Sigma_{12}/\Sigma_{22}
  - at: [eq-iw-kernel]
    symbols: \Sigma \sim \mathrm{IW}(\nu, \Psi)
  - at: [thm-multivariate-t, thm-t-combination]
    symbols: |
      r \sim \mathrm{IG}(\nu/2, \nu/2)
      x \sim \mathrm{N}(m, rV)
      q = (x - m)^\top V^{-1}(x - m)
  - at: [and]
    symbols: u = \bar y - \mu_0
  - at: [thm-niw-predictive, Mean vector, Integrate Sigma out]
    symbols: |
      \nu = \nu_n - d + 1
      V = \Psi_n/(\kappa_n\nu)
      u = x - \mu_n
      h(x, k) = \mathrm{N}(x \mid \mu_n, k\Sigma)\, \mathrm{IW}(\Sigma \mid \nu_n, \Psi_n)
      # A marginal is the joint over the other conditional, whose constant comes from SciPy.
      g(x, k) = h(x, k)/\mathrm{IW}(\Sigma \mid \nu_n + 1, \Psi_n + (x - \mu_n)(x - \mu_n)^\top/k)
      p(x, \Sigma \mid y) = h(x, k)
      p(x \mid y) = g(x, k)
      p(\mu \mid y) = g(\mu, 1/\kappa_n)
      p(\tilde y \mid y) = g(\tilde y, 1 + 1/\kappa_n)
  - at: [thm-niw-predictive $\tilde y \mid y$]
    symbols: \tilde y \sim \mathrm{N}(\mu, \Sigma)
  - at: [One measurement at a time $\alpha_n$]
    symbols: \alpha_n = (\nu_0 - d + 1)/2 + n/2
  - at: [ex-niw-by-hand]
    symbols: \Psi_n = \begin{pmatrix} 7 & -3 \\ -3 & 20 \end{pmatrix}
  - at: [d measurements $y_i \sim$]
    symbols: given \mu, \Sigma

unchecked:
  Which species: Bayes' rule for two species, which have no model here
