// Splits a typed line at each = and ∝, and evaluates the sides that come before the answer.

import { areEqual } from "./comparison.js";
import { KEYWORD_NAMES } from "./densities.js";
import { catchInputError, InputError } from "./errors.js";
import { isLetterLabel, isWordLabel } from "./labels.js";
import { NAME_BOUNDARY, normalizeText } from "./normalizer.js";
import { findSymbolIndex, getSignature, isSameQuantity, QUANTITY } from "./quantities.js";
import { listReadings } from "./readings.js";

const QUANTITY_PLACEHOLDER = "\ue000";
const INTEGRAL = /^(?:∫|\\?int(?:egral)?)(?:_\S*)?(?<body>.*)d ?\\?\p{L}+$/u;
const DERIVATIVE =
  /^(?:\\frac\{d\}\{d ?\w+\}|\(?[d∂] ?\/ ?[d∂]\p{L}\)?)(?<body>.*)|^[d∂](?<body>.*)\/ ?[d∂]\p{L}+$/u;
const ARGUMENT_LIST = /\([\p{L}\\, ]+\)$/u; // f(z) may be written for f
// An = within a quantity's conditions, or after a keyword argument, does not separate sides.
const RELATION_SIGN = RegExp(`∝|(?<!, ?(?:${KEYWORD_NAMES}) ?|\\b[pP]\\([^()]*\\|[^()]*)=`);
// Substitutes for ∝, at the start of the line or after a density.
const PROPORTION_SUBSTITUTE =
  /(?<=^|^(?:[pPfL] ?\([^()]*\)|post\w*) ?)(?:[~∼∞]|\\sim|(?:α|alpha)(?= [^-+*/^])|(?:oc|prop)(?= ))/;

/** Return the values of each reading of `text`, in which the step's own quantity may appear. */
function evaluateFormula(text, question, step) {
  const [stepQuantity] = normalizeText(step.leftTex).matchAll(QUANTITY);
  const formula = text.replace(QUANTITY, (...match) =>
    stepQuantity && isSameQuantity(match, stepQuantity, question)
      ? QUANTITY_PLACEHOLDER + NAME_BOUNDARY
      : match[0],
  );
  const quantityValues = step.quantityValues ?? step.expected;
  const extendedQuestion = {
    symbols: [...question.symbols, { patterns: [QUANTITY_PLACEHOLDER] }],
    points: question.points.map(({ values }, i) => ({ values: [...values, quantityValues[i]] })),
  };
  return catchInputError(
    () => listReadings(formula.trim(), extendedQuestion, step).readings.map(({ values }) => values),
    () => [],
  );
}

/** Whether `text` is the left side that the step shows, or one of its aliases. */
function isStepLeftSide(text, question, step) {
  const leftText = normalizeText(step.leftTex);
  const signatures = [text, text.replace(ARGUMENT_LIST, "")].map((form) =>
    getSignature(form, question),
  );
  const spellings = [leftText, ...step.aliases.map(normalizeText)];
  if (spellings.some((spelling) => signatures.includes(getSignature(spelling, question))))
    return true;
  return [INTEGRAL, DERIVATIVE].some((operator) => {
    const bodies = [text, leftText].map((side) => operator.exec(side)?.groups.body);
    if (!bodies.every(Boolean)) return false;
    const [typed, [expected]] = bodies.map((body) => evaluateFormula(body, question, step));
    return expected && typed.some((values) => areEqual(values, expected));
  });
}

/** Return the values of each reading of a side before the answer, or [] if it has none. */
export function evaluateSide(text, question, step) {
  if (isStepLeftSide(text, question, step) || isWordLabel(text, question, step)) {
    return [step.expected];
  }
  if (!isLetterLabel(text, question, step)) return evaluateFormula(text, question, step);
  // If the label is also a symbol, as μ is in a step that asks for μₙ, it is ambiguous.
  return findSymbolIndex(text, question) === undefined ? [step.expected] : [];
}

/** Whether `text` only names factors, as "p(y | μ) p(μ)" and "likelihood * prior" do. */
export function isProductOfNames(text) {
  return /^(?:[ *x∏Π]|\\?prod|likelihood|prior)+$/i.test(text.replace(QUANTITY, " "));
}

/** Return the normalized text of each side of the typed `line`, with the answer last. */
export function splitSides(line, question, step) {
  let text = normalizeText(line);
  if (/\b(?:where|with|and|so)\b.*=/.test(text)) {
    throw new InputError("Can you put that as one formula?");
  }
  if (step.varying.length) text = text.replace(PROPORTION_SUBSTITUTE, "∝");
  // A derivative that is set to zero states the next step, and not a value.
  if (/^\\frac\{d\}|'/.test(step.leftTex)) text = text.replace(/(?<=.)= ?0$/, "");
  const sides = text
    .split(RELATION_SIGN)
    .map((side) => side.trim())
    .filter(Boolean);
  if (sides.length === 2 && isStepLeftSide(sides[1], question, step)) sides.reverse();
  return sides.length ? sides : [""];
}
