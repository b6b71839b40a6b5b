// Compares two formulas by their values at the question's sample points.

import { haveSameShape, listEntries } from "./matrices.js";

const RELATIVE_TOLERANCE = 1e-5;

export function isClose(actual, expected, tolerance = RELATIVE_TOLERANCE) {
  if (actual === null || expected === null || !haveSameShape(actual, expected)) return false;
  const expectedEntries = listEntries(expected);
  const maxError = tolerance * (Math.hypot(...expectedEntries) || 1);
  const isEntryClose = (entry, i) => Math.abs(entry - expectedEntries[i]) <= maxError;
  return Number.isFinite(maxError) && listEntries(actual).every(isEntryClose);
}

export function areEqual(actual, expected, tolerance) {
  return actual.every((value, i) => isClose(value, expected[i], tolerance));
}

/**
 * Return an item for each point at which a varying symbol is redrawn: its `symbolIndex`, and the
 * factors by which it changed (`symbolChange`) and actual / expected changed (`ratioChange`).
 */
export function listRatioChanges(actual, expected, { points }, { varying }) {
  const changes = [];
  let baseIndex;
  for (const [i, { redrawnIndex, values }] of points.entries()) {
    if (redrawnIndex === null) baseIndex = i;
    if (!varying.includes(redrawnIndex)) continue;
    const baseRatio = actual[baseIndex] / expected[baseIndex];
    changes.push({
      symbolIndex: redrawnIndex,
      symbolChange: values[redrawnIndex] / points[baseIndex].values[redrawnIndex],
      ratioChange: baseRatio > 0 ? actual[i] / expected[i] / baseRatio : NaN,
    });
  }
  return changes;
}

/** Whether `actual` is equal or proportional to `expected`, whichever `step` requires. */
export function satisfiesRelation(actual, expected, question, step, tolerance) {
  if (!step.varying.length) return areEqual(actual, expected, tolerance);
  const changes = listRatioChanges(actual, expected, question, step);
  return changes.every(({ ratioChange }) => isClose(ratioChange, 1, tolerance));
}
