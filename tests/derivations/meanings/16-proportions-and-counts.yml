symbols: |
  n: one of 3, 4
  i: index to n
  data y
  a, b, a_0, b_0: positive, 2 to 4
  \theta \sim \mathrm{Beta}(a_0, b_0)
  y_i \sim \mathrm{Bernoulli}(\theta)
  k = \sum y_i
  # A beta's two parameters, from its mean and variance.
  w = \mathrm{E}[\theta \mid y](1 - \mathrm{E}[\theta \mid y])/\mathrm{Var}[\theta \mid y] - 1
  a_n = w\,\mathrm{E}[\theta \mid y]
  b_n = w - a_n
  m: one of 2, 5
  \tilde k \sim \mathrm{Binomial}(m, \theta)

places:
  - at: ['$p(k \mid \theta)$']
    symbols: k \sim \mathrm{Binomial}(n, \theta)
  - at: [The beta distribution]
    symbols: |
      \theta \sim \mathrm{Beta}(a, b)
      z: positive
  - at: [Counts of rare events, ex-count-variance, A rate, "Your turn: the same three moves", The same method predicts a count]
    symbols: |
      \alpha, \alpha_0: positive, 2 to 4
      \beta, \beta_0: positive, 1 to 2
      \lambda \sim \mathrm{Gamma}(\alpha_0, \beta_0)
      y_i, \tilde y \sim \mathrm{Poisson}(\lambda)
      \bar y = \sum y_i/n
      \beta_n = \mathrm{E}[\lambda \mid y]/\mathrm{Var}[\lambda \mid y]
      \alpha_n = \beta_n \mathrm{E}[\lambda \mid y]
  - at: [eq-gamma-density]
    symbols: \lambda \sim \mathrm{Gamma}(\alpha, \beta)
