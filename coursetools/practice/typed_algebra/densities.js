// The named densities that a student can type. functions.js describes the fields of an entry.

import { InputError } from "./errors.js";
import { makeConstant, makeNode, makeNumber, makeSquare } from "./syntax_tree.js";

export const DENSITY_REQUEST = "Can you write the density out as a formula?";

function makeNormalDensity(x, mean = makeNumber(0), variance = makeNumber(1)) {
  const twiceVariance = makeNode("*", makeNumber(2), variance);
  const exponent = makeNode("/", makeSquare(makeNode("-", x, mean)), twiceVariance);
  const divisor = makeNode("sqrt", makeNode("*", makeConstant("π"), twiceVariance));
  return makeNode("/", makeNode("exp", makeNode("negative", exponent)), divisor);
}

/** Return zᵃ exp(-z) / (Γ(a) x): the gamma density if z is bx, and the inverse gamma if it is b/x. */
function makeGammaDensity(x, shape, z) {
  const kernel = makeNode("*", makeNode("^", z, shape), makeNode("exp", makeNode("negative", z)));
  return makeNode("/", kernel, makeNode("*", makeNode("Gamma", shape), x));
}

/** Return the entry for a density of two parameters. Without its variable, it gets a request. */
function defineDensity(pattern, keywords, makeDensity) {
  function expand(...operands) {
    if (operands.length < 3) throw new InputError(DENSITY_REQUEST, Infinity);
    return makeDensity(...operands);
  }
  return {
    pattern: `(?:${pattern})(?= ?\\(.*,)`,
    arities: [2, 3],
    keywords,
    separator: "|",
    expand,
  };
}

export const DENSITIES = {
  dnorm: {
    pattern: "dnorm|norm\\.?pdf",
    arities: [1, 2, 3],
    keywords: { mean: 1, loc: 1, mu: 1, sd: 2, scale: 2, sigma: 2 },
    expand: (x, mean, sd) => makeNormalDensity(x, mean, sd && makeSquare(sd)),
  },
  phi: { pattern: "(?:var)?phi|φ", isCaseSensitive: true, expand: makeNormalDensity },
  Normal: defineDensity("n(?:ormal)?", { mean: 1, mu: 1 }, makeNormalDensity),
  // Gamma(a) is the gamma function, so the density needs a bar or a semicolon after its variable.
  dgamma: defineDensity("dgamma|ga(?:mma)?(?=\\([^()]*[|;])", { shape: 1, rate: 2 }, (x, a, b) =>
    makeGammaDensity(x, a, makeNode("*", b, x)),
  ),
  IG: defineDensity("ig|d?inv(?:erse)?[-_ ]?gamma", { shape: 1 }, (x, a, b) =>
    makeGammaDensity(x, a, makeNode("/", b, x)),
  ),
  dexp: {
    pattern: "dexp(?=\\(.*,)",
    arities: [2],
    keywords: { rate: 1 },
    expand: (x, rate) => makeGammaDensity(x, makeNumber(1), makeNode("*", rate, x)),
  },
};

/** A pattern for the name of any keyword argument. */
export const KEYWORD_NAMES = Object.values(DENSITIES)
  .flatMap(({ keywords = {} }) => Object.keys(keywords))
  .join("|");
