// Converts normalized text to its plausible readings, with their values.

import { enumerateResults } from "./enumeration.js";
import { AGGREGATES, evaluateAtPoints } from "./evaluator.js";
import { listEntries } from "./matrices.js";
import { parseTokens } from "./parser.js";
import { listSymbols } from "./syntax_tree.js";
import { createTokenizer } from "./tokenizer.js";

const MAX_PARSE_COUNT = 2000;
const MAX_TOTAL_TOKEN_COUNT = 80_000; // over all the parses, so a long line gets fewer

export const isUndefined = (values) =>
  values.every((value) => listEntries(value).some(Number.isNaN));

/** Return the index of a symbol such as yᵢ that `tree` has outside every sum, or undefined. */
export function findFreeMember(tree, { symbols }) {
  return listSymbols(tree, Object.keys(AGGREGATES)).find((index) => symbols[index].isFamily);
}

/** Return the items that satisfy `predicate`, or all of them if none does. */
function preferItems(items, predicate) {
  const preferred = items.filter(predicate);
  return preferred.length ? preferred : items;
}

/**
 * Return `{ readings, isComplete }`, or throw InputError if `text` has no reading.
 *
 * A reading is `{ tree, values, cost, hasUnclosedBracket }`, and the likeliest is first.
 * `isComplete` is false if the limit on parses was reached before the choices were exhausted.
 */
export function listReadings(text, question, step, maxParseCount = MAX_PARSE_COUNT) {
  const tokenize = createTokenizer(text, question, step.varying.length > 0);
  const tokenCount = tokenize(() => 0).length;
  const { results, isComplete } = enumerateResults(
    (choose) => parseTokens(tokenize(choose), choose),
    Math.min(maxParseCount, MAX_TOTAL_TOKEN_COUNT / tokenCount),
  );
  const readings = preferItems(
    results,
    ({ tree }) => findFreeMember(tree, question) === undefined,
  ).map((result) => ({
    ...result,
    values: evaluateAtPoints(result.tree, question),
  }));
  return { readings: preferItems(readings, ({ values }) => !isUndefined(values)), isComplete };
}
