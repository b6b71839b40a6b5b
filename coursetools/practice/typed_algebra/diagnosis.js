// Explains a wrong answer. A message is an array of strings and syntax trees.

import { areEqual, isClose, listRatioChanges, satisfiesRelation } from "./comparison.js";
import { hasMatrices } from "./evaluator.js";
import { listEntries, multiply } from "./matrices.js";
import { isUndefined } from "./readings.js";
import { makeSquare, makeSymbol } from "./syntax_tree.js";

function diagnoseEquation(values, { expected }) {
  const isMultiple = (factor) =>
    areEqual(
      values,
      expected.map((value) => multiply(factor, value)),
    );
  if (isMultiple(-1)) return ["The sign is wrong."];
  const ratio = listEntries(values[0])[0] / listEntries(expected[0])[0];
  if (ratio && isMultiple(ratio)) {
    return ["That is out by a constant factor. This step is an equation, so constants count."];
  }
  return ["That is not equal to the left side, and it is not a mistake that we recognise."];
}

/** Whether multiplying `values` by some of `factors` gives a right answer. */
function isRightWithFactors(values, factors, question, step) {
  return factors.some((factor, factorIndex) => {
    const product = values.map((value, i) => value * factor[i]);
    return (
      satisfiesRelation(product, step.expected, question, step) ||
      isRightWithFactors(product, factors.slice(factorIndex + 1), question, step)
    );
  });
}

function suggestCause(values, changes, question, step) {
  if (isRightWithFactors(values, step.factors, question, step)) return "Did you drop one?";
  const powers = changes.map(
    (change) => Math.log(change.ratioChange) / Math.log(change.symbolChange),
  );
  const isOneSymbol = changes.every(({ symbolIndex }) => symbolIndex === changes[0].symbolIndex);
  if (isOneSymbol && powers.every((exponent) => isClose(exponent, powers[0], 1e-3))) {
    return `Your power of it is too ${powers[0] > 0 ? "high" : "low"}.`;
  }
  const squares = step.factors.map((factor) => factor.map((value) => value ** 2));
  if (isRightWithFactors(values, squares, question, step))
    return "Check the signs in the exponents.";
  return "Check each sign, power and coefficient.";
}

function diagnoseProportion(values, question, step) {
  const changes = listRatioChanges(values, step.expected, question, step).filter(
    ({ ratioChange }) => !isClose(ratioChange, 1),
  );
  if (!changes.every(({ ratioChange }) => ratioChange > 0 && ratioChange < Infinity)) {
    return ["That is not always positive and finite, as the left side is."];
  }
  const names = [...new Set(changes.map(({ symbolIndex }) => symbolIndex))].map((index) =>
    question.symbols[index].isSquared ? makeSquare(makeSymbol(index)) : makeSymbol(index),
  );
  let role = "that is the variable";
  if (names.length > 1) role = "those are the variables";
  else if (step.varying.length > 1) role = "that is one of the variables";
  return [
    "That is out by a factor that depends on ",
    ...names.flatMap((name, i) => (i ? [" and ", name] : [name])),
    `, and ${role} here. ${suggestCause(values, changes, question, step)}`,
  ];
}

/** Return `{ message, hints }` for a wrong answer with these `values` at the sample points. */
export function diagnoseAnswer(values, question, step) {
  const slip = step.slips.find((item) => satisfiesRelation(values, item.values, question, step));
  if (slip) return { message: [`This is what you get ${slip.hint[0]}.`], hints: [slip.hint] };
  let message;
  if (hasMatrices(question) && isUndefined(values)) {
    message = [
      "That cannot be evaluated. Do its matrices fit together? To divide by one, use its inverse.",
    ];
  } else if (step.varying.length) {
    message = diagnoseProportion(values, question, step);
  } else {
    message = diagnoseEquation(values, step);
  }
  return { message, hints: [] };
}
