// Enumerates the results of a nondeterministic computation, in order of increasing cost.

import { catchInputError } from "./errors.js";

/** The costs of a choice. The likeliest option costs 0. */
export const COMMON = 1; // people often mean this, so the student is asked to rule it out
export const UNUSUAL = 2; // against convention, so it matters only if no likelier reading is right

/**
 * Call `compute(choose)` once for each sequence of choices, at most `maxRunCount` times.
 *
 * `choose(costs)` returns an index into `costs`, whose first item must be 0. Return
 * `{ results, isComplete }`, with the total `cost` added to each result. If every run throws an
 * InputError, throw the one that got furthest.
 */
export function enumerateResults(compute, maxRunCount) {
  const queuesByCost = [[[]]]; // each item is the choices with which a run starts
  const results = [];
  let furthestError;
  let runCount = 0;

  function runWithPrefix(prefix, cost) {
    const choices = [];
    function choose(costs) {
      if (choices.length >= prefix.length) {
        for (let index = 1; index < costs.length; index++) {
          queuesByCost[cost + costs[index]] ??= [];
          queuesByCost[cost + costs[index]].push([...choices, index]);
        }
      }
      choices.push(prefix[choices.length] ?? 0);
      return choices.at(-1);
    }
    catchInputError(
      () => results.push({ ...compute(choose), cost }),
      (error) => {
        if (!furthestError || error.tokenIndex > furthestError.tokenIndex) furthestError = error;
      },
    );
  }

  for (const [cost, queue = []] of queuesByCost.entries()) {
    for (const prefix of queue) {
      if (++runCount > maxRunCount) break;
      runWithPrefix(prefix, cost);
    }
  }
  if (!results.length) throw furthestError;
  return { results, isComplete: runCount <= maxRunCount };
}
