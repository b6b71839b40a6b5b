symbols: |
  # Chapter 16's proportion, with a flat prior.
  n: one of 5, 8
  k: one of 2, 3, 4
  \theta, \theta^*, u, v: fraction, 0.2 to 0.8
  \hat\theta = k/n
  \ell(\theta) = \log(\mathrm{Binomial}(k \mid n, \theta)/\binom{n}{k})
  \ell'(\theta) = \frac{d}{d\theta} \ell(\theta)
  \ell''(\theta) = \frac{d^2}{d\theta^2} \ell(\theta)
  A = -\ell''(\hat\theta)
  r = \mathrm{Beta}(\theta^* \mid k + 1, n - k + 1)/\mathrm{Beta}(\theta \mid k + 1, n - k + 1)
  \phi = \log\theta
  varying \theta

places:
  - at: [thm-metropolis, The flows in both directions are equal]
    symbols: |
      p(u \mid y) = \mathrm{Beta}(u \mid k + 1, n - k + 1)
      p(v \mid y) = \mathrm{Beta}(v \mid k + 1, n - k + 1)
      g(v \mid u) = \mathrm{N}(v \mid u, 1)
      g(u \mid v) = \mathrm{N}(u \mid v, 1)
  - at: [Have the chains converged]
    symbols: |
      J = 2
      M = 3
      i: index to M
      j: index to J
      a_i, b_j, c_j: real
      \theta_{ij} = a_i b_j + c_j
      \bar\theta_j = \sum_i \theta_{ij}/M
      \bar\theta = \sum_j \bar\theta_j/J
      W = \sum_j (\sum_i \theta_{ij}^2/M - \bar\theta_j^2)/J
      B = \sum_j \bar\theta_j^2/J - \bar\theta^2
      \hat R = \sqrt{(\sum_j \sum_i \theta_{ij}^2/(JM) - \bar\theta^2)/W}
  - at: [Challenger, Logistic regression]
    symbols: |
      i: index to n
      x_i, \theta_1, \theta_2: real
      y_i: binary
      \tau_0: positive
      q_i = 1/(1 + \exp\{-\theta_1 - \theta_2 x_i\})
      \eta_i = \mathrm{logit}(q_i)
      \ell(\theta) = \sum \log \mathrm{Bernoulli}(y_i \mid q_i) + \log(2\pi\tau_0^2\,\mathrm{N}(\theta_1 \mid 0, \tau_0^2)\,\mathrm{N}(\theta_2 \mid 0, \tau_0^2))
      g_1 = \frac{d}{d\theta_1} \ell(\theta)
      A = -\begin{pmatrix} \frac{d^2}{d\theta_1^2} \ell(\theta) & \frac{d}{d\theta_2} g_1 \\ \frac{d}{d\theta_2} g_1 & \frac{d^2}{d\theta_2^2} \ell(\theta) \end{pmatrix}
