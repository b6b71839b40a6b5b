// Decides the verdict on a typed line.
//
// A verdict has `right`, which is true, false, or null for a request that is not counted as an
// attempt, and a `message`. It may have `hints`, or the `offers` (trees) for the student to choose from.

import { areEqual, satisfiesRelation } from "./comparison.js";
import { diagnoseAnswer } from "./diagnosis.js";
import { COMMON } from "./enumeration.js";
import { catchInputError } from "./errors.js";
import { findFreeMember, listReadings } from "./readings.js";
import { evaluateSide, isProductOfNames, splitSides } from "./sides.js";
import { listSymbols, makeSymbol } from "./syntax_tree.js";

export const MAX_LINE_LENGTH = 400;
const MAX_OFFER_COUNT = 4;
const MAX_LEFT_READING_COUNT = 20; // each is compared with every reading of the next side
const ROUNDING_TOLERANCE = 5e-3;

const createRequest = (...message) => ({ right: null, message });

/** Return a verdict on the sides before the answer, or undefined if they do not affect it. */
function judgeEarlierSides(sides, readings, question, step) {
  const matches = (a, b) => satisfiesRelation(a, b, question, step);
  // Each item has the values of each reading of one side.
  const chain = sides
    .slice(0, -1)
    .filter((text, i) => i === 0 || !isProductOfNames(text))
    .map((text) => evaluateSide(text, question, step));
  const isTarget = (side) => side.some((values) => matches(values, step.expected));
  if (chain.every(isTarget)) return undefined;
  if (chain.some((side) => !side.length)) {
    return createRequest(
      "We cannot check what comes before the last sign. Can you type only the right side?",
    );
  }
  const answer = readings.map(({ values }) => values);
  const isEachRelationTrue = [...chain.slice(1), answer].every((side, i) =>
    side.some((a) =>
      chain[i].slice(0, MAX_LEFT_READING_COUNT).some((b) => areEqual(a, b) || matches(a, b)),
    ),
  );
  if (isEachRelationTrue) {
    return createRequest("True, but that is not the left side that this step asks for.");
  }
  if (step.varying.length && !isTarget(chain[0])) {
    // A density is known only up to a factor, so a claim about its logarithm cannot be checked.
    return createRequest("That is not the left side that this step asks for.");
  }
  const relation = step.varying.length ? "proportional" : "equal";
  return { right: false, hints: [], message: [`The sides of your line are not ${relation}.`] };
}

/** Return a request if `tree` breaks the step's `without` or `once`, and otherwise undefined. */
function checkSymbols(tree, isRight, step) {
  const used = listSymbols(tree);
  const forbidden = step.forbidden.find((index) => used.includes(index));
  if (forbidden !== undefined) {
    const start = isRight ? "True, but can" : "Can";
    return createRequest(
      `${start} you write it without `,
      makeSymbol(forbidden),
      "? That is the work of this step.",
    );
  }
  const repeated = step.once.find((index) => used.indexOf(index) !== used.lastIndexOf(index));
  if (isRight && repeated !== undefined) {
    return createRequest(
      "True, but can you write it so that ",
      makeSymbol(repeated),
      " appears only once?",
    );
  }
  return undefined;
}

/** Return `rightReading` and the wrong readings that are about as likely, likeliest first. */
function selectOffers(readings, rightReading, isRight) {
  const maxCost = Math.max(rightReading.cost, readings[0].cost + COMMON);
  const offers = [rightReading];
  for (const reading of readings) {
    if (reading.cost > maxCost || offers.length === MAX_OFFER_COUNT) break;
    const isNew = !offers.some(({ values }) => areEqual(reading.values, values));
    if (isNew && !isRight(reading)) offers.push(reading);
  }
  return readings.filter((reading) => offers.includes(reading));
}

function judgeSides(sides, question, step, chosenTree) {
  const answerText = sides.at(-1);
  const { readings: allReadings, isComplete } = listReadings(answerText, question, step);
  const chosenJson = JSON.stringify(chosenTree);
  const chosen = chosenTree && allReadings.find(({ tree }) => JSON.stringify(tree) === chosenJson);
  const readings = chosen ? [chosen] : allReadings;
  const isWithin = (tolerance) => (reading) =>
    satisfiesRelation(reading.values, step.expected, question, step, tolerance);
  const isRight = isWithin(undefined);

  const rightReadings = readings.filter(isRight);
  const rightReading = rightReadings.find(({ tree }) => !checkSymbols(tree, true, step));
  const reading = rightReading ?? rightReadings[0] ?? readings[0];
  if (!chosen && !rightReadings.length) {
    if (reading.hasUnclosedBracket) return createRequest("Where does the bracket close?");
    if (!isComplete)
      return createRequest("That can be read in too many ways. Can you add brackets?");
  }
  const verdict =
    judgeEarlierSides(sides, readings, question, step) ??
    checkSymbols(reading.tree, rightReadings.length > 0, step);
  if (verdict) return verdict;

  if (rightReading) {
    const offers = selectOffers(readings, rightReading, isRight).map(({ tree }) => tree);
    if (offers.length > 1)
      return { ...createRequest("Which do you mean? Brackets would settle it."), offers };
    if (rightReading.hasUnclosedBracket && !chosen) {
      return { ...createRequest("A bracket is not closed. Do you mean this?"), offers };
    }
    return { right: true, message: ["Right."] };
  }
  if (/\.\d{2}/.test(answerText) && readings.some(isWithin(ROUNDING_TOLERANCE))) {
    return createRequest("Very near. Can you give exact numbers, as fractions?");
  }
  const diagnosis = diagnoseAnswer(reading.values, question, step);
  const freeMember = findFreeMember(reading.tree, question);
  if (freeMember !== undefined && !diagnosis.hints.length) {
    // It may be meant as a vector, as in (y - μ)'(y - μ).
    return createRequest(
      "Can you put each ",
      makeSymbol(freeMember),
      " inside a sum or a product?",
    );
  }
  return { right: false, ...diagnosis };
}

/** Return the verdict on `line`. `chosenTree` is the offer that the student chose, if any. */
export function judgeLine(line, question, step, chosenTree) {
  if (line.length > MAX_LINE_LENGTH) {
    return createRequest(`Can you write that in at most ${MAX_LINE_LENGTH} characters?`);
  }
  return catchInputError(
    () => judgeSides(splitSides(line, question, step), question, step, chosenTree),
    (error) => createRequest(error.message),
  );
}
