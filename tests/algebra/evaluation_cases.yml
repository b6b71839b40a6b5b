# The Python evaluator and the page's evaluator must both give each of these results.
values:
  a: 1.5
  b: -2
  A: [[1, 2], [3, 4]]
  X: [[1, 0], [0, 1], [2, 3]]
  u: [[3], [4]]

cases:  # null: the operation is undefined
  a - b/4 + 2a: 5
  -b^2: -4
  b^3: -8
  b^{1/2}: null
  a^A: null
  A^0: [[1, 0], [0, 1]]
  A^1: [[1, 2], [3, 4]]
  A^2: [[7, 10], [15, 22]]
  A^3: [[37, 54], [81, 118]]
  A^{-1}: [[-2, 1], [1.5, -0.5]]
  A^{-2}: [[5.5, -2.5], [-3.75, 1.75]]
  A^{1/2}: null
  X^2: null
  u^2: null
  A + a: null
  A + X: null
  AX: null
  Xu: [[3], [4], [18]]
  u^\top u: 25
  uu^\top: [[9, 12], [12, 16]]
  A/b: [[-0.5, -1], [-1.5, -2]]
  u^\top/A: [[0, 1]]
  1/A: null
  \det A: -2
  \det X: null
  \mathrm{tr}(A): 5
  \mathrm{tr}(X): null
  \|u\|: 5
  \|b\|: 2
  \|A\|: -2
  \exp(A): null
  \exp(1): 2.718281828
  \log(b): null
  \log(a): 0.4054651081
  \sqrt{6a}: 3
  \Gamma(a): 0.8862269255
  \Gamma(-a): 2.363271801
  \Gamma(21): 2432902008176640000
  4!: 24
  \binom{5}{2}: 10
  \mathrm{B}(2, 3): 0.08333333333
  \mathrm{logit}(3/4): 1.098612289
