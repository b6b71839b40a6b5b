// The functions that a student can type. See "Adding a function" in docs/algebra.md.

import { DENSITIES } from "./densities.js";
import { computeDeterminant, computeMagnitude, computeTrace, transpose } from "./matrices.js";
import { makeInverse, makeNode, makeNumber, makeSquare } from "./syntax_tree.js";

/** Return Γ(x), by recurrence up to 15 and then Stirling's series. */
function computeGamma(x) {
  if (!(x > -50)) return NaN;
  if (x < 15) return computeGamma(x + 1) / x;
  const correction = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
  return Math.sqrt((2 * Math.PI) / x) * (x / Math.E) ** x * Math.exp(correction);
}

/**
 * pattern: a regular expression for the typed name. It ignores case, unless `isCaseSensitive`.
 * evaluate: computes the value. A function without it has `expand`, which builds a tree of others.
 * arities: the permitted numbers of arguments; by default, one.
 * keywords: the position of each keyword argument.
 * separator: a sign that may replace a comma, as the bar does in N(x | m, v).
 * isTexCommand: the second argument may have its own brackets, as in \frac{a}{b}.
 * acceptsMatrix: `evaluate` takes a matrix. Otherwise a matrix argument gives NaN.
 * isOperator: the argument may continue after a bracket, as in tr(A + B)C.
 * scope: the key in SCOPES for an argument without brackets; by default, "argument".
 */
export const FUNCTIONS = {
  exp: { pattern: "exp(?:onential)?\\^?|e(?=[({])", evaluate: Math.exp, scope: "term" },
  log: { pattern: "(?:natural )?log(?:_e|_\\{e\\})?|ln", evaluate: Math.log },
  sqrt: { pattern: "sqrt?(?!t?\\[\\w\\]\\{)|(?:square ?)?root|√", evaluate: Math.sqrt },
  Gamma: { pattern: "gamma(?: function)?(?!\\([^()]*[|;].*,)|Γ", evaluate: computeGamma },
  logit: { pattern: "logit|qlogis", evaluate: (q) => Math.log(q / (1 - q)) },
  logistic: {
    pattern: "logistic|expit|sigmoid|plogis|inv[._]?logit|logit\\^(?:-1|[({]-1[)}])",
    evaluate: (x) => 1 / (1 + Math.exp(-x)),
  },
  factorial: { pattern: "factorial", evaluate: (x) => computeGamma(x + 1) },
  B: {
    pattern: "b(?:eta)?(?=\\(.*,)",
    arities: [2],
    evaluate: (a, b) => (computeGamma(a) * computeGamma(b)) / computeGamma(a + b),
  },
  binom: {
    pattern: "binom|choose|comb|nchoosek",
    isTexCommand: true,
    arities: [2],
    evaluate: (n, k) => computeGamma(n + 1) / computeGamma(k + 1) / computeGamma(n - k + 1),
  },
  det: { pattern: "det(?:erminant)?", evaluate: computeDeterminant, acceptsMatrix: true },
  tr: {
    pattern: "trace|tr",
    evaluate: computeTrace,
    acceptsMatrix: true,
    scope: "term",
    isOperator: true,
  },
  magnitude: { pattern: "abs|norm", evaluate: computeMagnitude, acceptsMatrix: true },
  transpose: { pattern: "transpose|t(?=\\()", evaluate: transpose, acceptsMatrix: true },
  frac: {
    pattern: "(?:[cdts]|nice)?frac|rational",
    arities: [2],
    isTexCommand: true,
    expand: (a, b) => makeNode("/", a, b),
  },
  root: {
    pattern: "sqrt(?=\\[\\w\\]\\{)",
    arities: [2],
    isTexCommand: true,
    expand: (degree, x) => makeNode("^", x, makeNode("/", makeNumber(1), degree)),
  },
  power: { pattern: "pow(?:er)?", arities: [2], expand: (a, b) => makeNode("^", a, b) },
  dot: { pattern: "dot|matmul", arities: [2], expand: (a, b) => makeNode("*", a, b) },
  etr: { pattern: "etr", expand: (a) => makeNode("exp", makeNode("tr", a)) },
  square: { pattern: "square", expand: makeSquare },
  logGamma: {
    pattern: "gammaln|l(?:og)?gamma",
    expand: (x) => makeNode("log", makeNode("Gamma", x)),
  },
  solve: {
    pattern: "inverse|p?inv|solve",
    arities: [1, 2],
    expand: (a, b) => (b ? makeNode("*", makeInverse(a), b) : makeInverse(a)),
  },
  crossprod: {
    pattern: "crossprod",
    arities: [1, 2],
    expand: (a, b = a) => makeNode("*", makeNode("transpose", a), b),
  },
  ...DENSITIES,
};
