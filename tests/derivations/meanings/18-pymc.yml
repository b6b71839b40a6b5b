symbols: |
  # One school.
  data y
  \mu: real
  \tau, \sigma_j: positive
  z_j \sim \mathrm{N}(0, 1)
  y \sim \mathrm{N}(\mu + \tau z_j, \sigma_j^2)
  y_j = y
  \theta_j = \mu + \tau z_j

places:
  - at: [The midges]
    symbols: |
      use both-unknown
      \mu_0 = 1.9
      \alpha_0 = 0.5
      \beta_0 = 0.005
  - at: [How PyMC moves, Leapfrog, Why a large step is unstable]
    symbols: |
      \varepsilon: positive
      \theta_t, v_t: real
      \ell'(x) = \frac{d}{dx} \log \mathrm{N}(x \mid 0, \tau^2)
      \theta_{t - 1} = \theta_t - \varepsilon v_t
      v_{t + 1} = v_t + \varepsilon\,\ell'(\theta_t)
      \theta_{t + 1} = \theta_t + \varepsilon v_{t + 1}
