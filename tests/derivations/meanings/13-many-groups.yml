symbols: |
  J: one of 4, 5
  j: index to J
  data y
  \sigma_j^2, \tau: positive
  \mu: real
  p(\mu) \propto 1
  p(\tau) \propto 1
  \theta_j \sim \mathrm{N}(\mu, \tau^2)
  y_j \sim \mathrm{N}(\theta_j, \sigma_j^2)
  V_j = \sigma_j^2 + \tau^2
  B_j = \sigma_j^2/V_j
  V = 1/\sum 1/V_j
  m = V\sum y_j/V_j
  a = 1/V
  b = m/V
  C = p(y \mid \mu = 0, \tau)
  Q = \sum (y_j - m)^2/V_j
  L(\tau) = (2\pi)^{(J - 1)/2} \int p(y \mid \mu, \tau)\, d\mu

places:
  - at: [$V_1$]
    symbols: J = 2
  - at: [eq-three-stages]
    symbols: |
      # Any model will do. This one has no third integral.
      y_j \sim \mathrm{N}(\theta + \mu, \sigma_j^2)
      \mu \sim \mathrm{Bernoulli}(1/2)
      \tau \sim \mathrm{Gamma}(3, 2)
      \theta \sim \mathrm{N}(\mu, 1 + \tau)
      \mu: binary
  - at: [ex-bias-allowance]
    symbols: |
      d \sim \mathrm{N}(0, 1)
  - at: [$\varepsilon_j$]
    symbols: \varepsilon_j = \theta_j - \mathrm{E}[\theta_j \mid \mu, \tau, y]
  - at: [Why not flat in log τ $A$]
    symbols: |
      A: positive
      p(\tau) = 2t_1(\tau \mid 0, A)
  - at: [thm-group-conditionals, Raw groups, Many groups / and]
    symbols: |
      # Here y_j is the mean of group j.
      \sigma^2, \tau^2, n_j: positive
      p(\tau^2) \propto 1/\tau
      \sigma_j^2 = \sigma^2/n_j
      \bar y_j = y_j
      \bar\theta = \sum \theta_j/J
  - at: [thm-group-conditionals $\theta_j \sim$]
    symbols: given \mu, \tau^2, y
  - at: [thm-group-conditionals $\mu \sim$, Raw groups $\mu \sim$]
    symbols: given \theta, \tau^2, y
  - at: [$\tau^2 \sim$]
    symbols: given \theta, \mu, y
  - at: [thm-half-cauchy, $h \sim$]
    symbols: |
      A: positive
      \tau^2: positive
      h \sim \mathrm{Gamma}(1/2, 1/A^2)
      \tau^2 \sim \mathrm{IG}(1/2, h)
      T = \sum (\theta_j - \mu)^2
  - at: [$h \sim$]
    symbols: given \tau^2
  - at: [thm-half-cauchy $\tau^2 \sim$]
    symbols: given \theta, \mu, h
  - at: [The area near zero is infinite]
    symbols: |
      c: positive
      \epsilon: fraction
  - at: [The full conditional of tau^2]
    symbols: |
      \tau^2: positive
      p(\tau^2) \propto 1/\tau
      T = \sum (\theta_j - \mu)^2
  - at: [ex-changing-places]
    symbols: \tau = 5
  - at: [ex-noiseless-groups]
    symbols: |
      \tau^2: positive
      p(\tau^2) \propto 1/\tau
      J: one of 7, 8
      y_j \sim \mathrm{N}(\mu, \tau^2)
      \bar y = \sum y_j/J
      S = \sum (y_j - \bar y)^2
  - at: [Many groups $y_j \sim$]
    symbols: given \theta
  - at: [Many groups $\theta_j \sim$]
    symbols: given \mu, \tau
  - at: [Given tau]
    symbols: given \tau, y
  - at: [Posterior of tau]
    starts: p(\tau \mid y)

unchecked:
  eq-spread-tail: it needs τ far beyond the quadrature's reach
  thm-spread-proper $\log$: its differential is inside a fraction
  Is it proper: it names a prior
  $y_{ij} \mid$: it states the model
  thm-group-conditionals $\sigma^2 \sim$: a symbol cannot have two indices; tests/theorems checks it
  and $\sigma^2 \sim$: the same line
