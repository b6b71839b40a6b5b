symbols: |
  n: one of 4, 5
  p = 2
  i: index to n
  data y
  X: matrix n by p
  \theta, m_0, m, b, c: vector p
  K_0, V, A: covariance p
  \alpha_0: positive, 3.2 to 4.4
  \beta_0: positive, 2.5 to 4.5
  y: vector n
  I: identity n
  \sigma^2 \sim \mathrm{IG}(\alpha_0, \beta_0)
  \theta \sim \mathrm{N}(m_0, \sigma^2K_0^{-1})
  y \sim \mathrm{N}(X\theta, \sigma^2 I)
  K_n = K_0 + X^\top X
  # The prior mean plus the gain matrix times the residual; and the residual's quadratic form.
  C = I + XK_0^{-1}X^\top
  m_n = m_0 + K_0^{-1}X^\top C^{-1}(y - Xm_0)
  \beta_n = \beta_0 + (y - Xm_0)^\top C^{-1}(y - Xm_0)/2
  \alpha_n = \alpha_0 + n/2
  p(y) = \mathrm{MVT}_{2\alpha_0}(y \mid Xm_0, C\beta_0/\alpha_0)
  Q(\theta) = \|y - X\theta\|^2 + (\theta - m_0)^\top K_0(\theta - m_0)
  k = c^\top K_n^{-1}c

places:
  - at: [A line as a matrix product $r$, ex-narrowest, A matrix does every row at once]
    symbols: |
      n = 2
      r_i: real
      X = \begin{pmatrix} 1 & r_1 \\ 1 & r_2 \end{pmatrix}
      K_n = X^\top X
      \bar r = \sum r_i/n
      S_r = \sum (r_i - \bar r)^2
  - at: [A normal distribution for a vector $L$]
    symbols: L = \begin{pmatrix} 2 & 0 \\ -1 & 1 \end{pmatrix}
  - at: [A normal distribution for a vector $\theta - m$]
    symbols: |
      L: matrix p by p
      z = L^{-1}(\theta - m)
  - at: [eq-multivariate-normal, thm-linear-combination, A combination]
    symbols: \theta \sim \mathrm{N}(m, V)
  - at: [eq-regression-t]
    symbols: |
      # From the joint posterior, which is far quicker than from the data.
      known y
      \sigma^2 \sim \mathrm{IG}(\alpha_n, \beta_n)
      \theta \sim \mathrm{N}(m_n, \sigma^2K_n^{-1})
  - at: [thm-vector-kernel, 'Complete the square, with a vector']
    symbols: m = A^{-1}b
  - at: ['Prior times likelihood: two squares meet']
    symbols: varying \theta
  - at: [Logarithms make a power a slope]
    symbols: |
      a, b, x: positive
      w = a x^b
  - at: ['With no prior information: least squares']
    symbols: |
      K_n = X^\top X
      m_n = X^\top (XX^\top + 10^{-8} I)^{-1}y
  - at: [thm-least-squares]
    symbols: |
      \hat\theta = m_n
      K_0 = 10^{-8} V
      m_n = (K_0 + X^\top X)^{-1}X^\top y
      \alpha_0 = -p/2
      \beta_n = y^\top(y - Xm_n)/2
  - at: [$Z$, $\beta_*$]
    symbols: |
      u = y - \mu\, \begin{pmatrix} 1 \\ 1 \\ 1 \end{pmatrix}
      n = 3
      \mu, \mu_0, \gamma, z_1, z_2: real
      \kappa_0, g: positive
      Z = (z_1, z_2, -z_1 - z_2)
      X = \begin{pmatrix} 1 & z_1 \\ 1 & z_2 \\ 1 & -z_1 - z_2 \end{pmatrix}
      \theta = (\mu, \gamma)
      m_0 = (\mu_0, 0)
      K_0 = \begin{pmatrix} \kappa_0 & 0 \\ 0 & Z^\top Z/g \end{pmatrix}
      \bar y = (y_1 + y_2 + y_3)/3
      S = y^\top y - n\bar y^2
      F = S - \|y - X(X^\top X)^{-1}X^\top y\|^2
      \beta_* = \beta_0 + S/2 + \kappa_0n(\bar y - \mu_0)^2/(2(\kappa_0 + n))
  - at: [thm-regression-evidence $\mu_0$]
    symbols: |
      \mu_0: real
      m_0 = (\mu_0, 0)

unchecked:
  A model for logarithms $\log(\text{mass})$: a model in words
  Holding the others fixed $\log(\text{mass})$: a model in words
  $y_i \sim \mathrm{N}(\theta_1$: it states the model, one row at a time
  $y_i \sim \mathrm{N}(x_i$: it states the model, one row at a time
  Prior propto 1/sigma^2 $K_0$: a choice of prior
  Prior propto 1/sigma^2 $\alpha_0$: a choice of prior
  Prior propto 1/sigma^2 $\beta_0$: a choice of prior
