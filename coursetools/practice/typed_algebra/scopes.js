// How far an operand extends when it has no brackets, as after the slash of 1/2σ² Σ(yᵢ - μ)².
//
// A scope maps each kind of boundary to the cost of continuing past it. A negative cost is that
// of stopping there, so continuing is likelier. The operand always stops at a boundary that is not
// listed. `extended` is the scope that applies after it has continued once.
//
//   postfix    a^b, a'     tight      2a          bracket      2(a)    spaced   2 a, 2exp(a)
//   times      a*b         slash      a/b         spacedSlash  a / b
//   sign       a+b         spacedSign a + b

import { COMMON, UNUSUAL } from "./enumeration.js";

export const ALWAYS = -Infinity;

const FACTOR_BOUNDARIES = ["tight", "bracket", "spaced", "times", "slash", "spacedSlash"];
const setFactorCosts = (cost) => Object.fromEntries(FACTOR_BOUNDARIES.map((kind) => [kind, cost]));
const setSignCosts = (cost) => ({ sign: cost, spacedSign: cost });

const denominator = { postfix: ALWAYS, tight: -COMMON, bracket: COMMON, spaced: UNUSUAL };
const exponent = { ...setFactorCosts(UNUSUAL), ...denominator, slash: -COMMON, sign: UNUSUAL };
const term = { postfix: ALWAYS, ...setFactorCosts(-UNUSUAL), ...setSignCosts(UNUSUAL) };

export const SCOPES = {
  expression: { postfix: ALWAYS, ...setFactorCosts(ALWAYS), ...setSignCosts(ALWAYS) },
  factor: { postfix: ALWAYS },
  spokenFactor: { postfix: ALWAYS, tight: ALWAYS, ...setSignCosts(UNUSUAL), extended: term },
  term,

  denominator,
  bracketedDenominator: { postfix: ALWAYS, tight: UNUSUAL, bracket: UNUSUAL },
  spacedDenominator: { ...denominator, slash: UNUSUAL, sign: UNUSUAL },
  spokenDenominator: { ...term, ...setFactorCosts(UNUSUAL), tight: -COMMON, spaced: -COMMON },

  exponent,
  bracedExponent: { postfix: UNUSUAL, extended: exponent },
  bracketedExponent: { postfix: UNUSUAL, bracket: UNUSUAL, extended: exponent },
  numericExponent: { postfix: UNUSUAL, tight: UNUSUAL, slash: UNUSUAL, extended: exponent },
  negativeNumericExponent: { ...setFactorCosts(UNUSUAL), extended: exponent },

  argument: { ...exponent, postfix: -UNUSUAL },
  spacedArgument: { ...term, postfix: -UNUSUAL, ...setFactorCosts(COMMON), tight: -COMMON },
  // A constant factor may be inside a sum or outside it, so few of its boundaries need a choice.
  sum: { ...term, ...setFactorCosts(ALWAYS), spaced: -UNUSUAL, times: -UNUSUAL },
  prod: { ...term, ...setFactorCosts(-COMMON) },
  spokenGroup: { ...term, postfix: COMMON, ...setSignCosts(-COMMON) },
};
