symbols: use reference-prior

places:
  - at: [thm-elicitation, Two ends give two equations]
    symbols: |
      use inverse-gamma
      g_{0.025}(\alpha) = \mathrm{quantile}(\mathrm{Gamma}(\alpha, 1), 0.025)
      g_{0.975}(\alpha) = \mathrm{quantile}(\mathrm{Gamma}(\alpha, 1), 0.975)
      L = \mathrm{quantile}(\mathrm{IG}(\alpha, \beta), 0.025)
      U = \mathrm{quantile}(\mathrm{IG}(\alpha, \beta), 0.975)
  - at: [Jeffreys' prior]
    symbols: |
      known \mu, \sigma^2
      v: positive
      y_1 \sim \mathrm{N}(\mu, v)
      \ell = \log(\mathrm{N}(y_1 \mid \mu, v) + 10^{-300})  # finite far out in the tails
      # The information is also the covariance of the score.
      I_{\mu\mu} = \mathrm{Var}[\frac{\partial\ell}{\partial\mu}]
      I_{vv} = \mathrm{Var}[\frac{\partial\ell}{\partial v}]
      I_{\mu v} = 0  # as the proof concludes
  - at: ['thm-jeffreys $p(\mu, \sigma^2)$']
    symbols: |
      v = \sigma^2
      p(\mu, \sigma^2) = \sqrt{I_{\mu\mu} I_{vv} - I_{\mu v}^2}
  - at: [thm-vague-prior]
    symbols: |
      \epsilon, B: positive
      \sigma^2 \sim \mathrm{IG}(\epsilon, \epsilon)
      u = \epsilon/B
  - at: [Her range for the mean describes a t]
    symbols: |
      use both-unknown
      c^2 = \mathrm{Var}[\mu]\,(2\alpha_0 - 2)/(2\alpha_0)
