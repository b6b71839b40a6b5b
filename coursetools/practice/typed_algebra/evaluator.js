// Evaluates a syntax tree at the sample points that the build supplies.

import { InputError } from "./errors.js";
import { FUNCTIONS } from "./functions.js";
import { add, divide, isMatrix, multiply, power } from "./matrices.js";
import { listSymbols } from "./syntax_tree.js";

// Outside a sum, yᵢ is the second member of its family: see _FREE_INDEX_VALUE in variables.py.
const FREE_MEMBER_INDEX = 1;
const CONSTANTS = { π: Math.PI, e: Math.E, const: 1.37 }; // any positive `const` would do

const OPERATORS = {
  "+": add,
  "-": (a, b) => add(a, multiply(-1, b)),
  "*": multiply,
  "/": divide,
  "^": power,
  negative: (a) => multiply(-1, a),
};

export const AGGREGATES = {
  sum: (members) => members.reduce(add),
  prod: (members) => members.reduce(multiply),
  mean: (members) => divide(members.reduce(add), members.length),
};

/** Return the value of `tree`, where `values[i]` is the value of `symbols[i]`. */
function evaluateTree(tree, symbols, values) {
  const aggregateCache = new Map(); // without it, nested sums would take exponential time

  function evaluateAggregate(node) {
    const ownSymbols = listSymbols(node.operands[0], Object.keys(AGGREGATES));
    const familyIndex = [...ownSymbols, ...symbols.keys()].find((i) => symbols[i].isFamily);
    if (familyIndex === undefined) {
      throw new InputError("What is that over? This question has no list of values.");
    }
    const members = values[familyIndex].map((_, i) => evaluateNode(node.operands[0], i));
    return AGGREGATES[node.kind](members);
  }

  function evaluateNode(node, memberIndex) {
    const { kind } = node;
    if (kind === "number") return Number(node.text);
    if (kind === "constant") return CONSTANTS[node.text];
    if (kind === "symbol") {
      const value = values[node.index];
      return (symbols[node.index].isFamily ? value[memberIndex] : value) ?? NaN;
    }
    if (kind in AGGREGATES) {
      if (!aggregateCache.has(node)) aggregateCache.set(node, evaluateAggregate(node));
      return aggregateCache.get(node);
    }
    const operands = node.operands.map((operand) => evaluateNode(operand, memberIndex));
    if (kind in OPERATORS) return OPERATORS[kind](...operands);
    const { evaluate, acceptsMatrix } = FUNCTIONS[kind];
    return acceptsMatrix || !operands.some(isMatrix) ? evaluate(...operands) : NaN;
  }

  return evaluateNode(tree, FREE_MEMBER_INDEX);
}

/** Return the value of `tree` at each of the question's sample points. */
export function evaluateAtPoints(tree, { symbols, points }) {
  return points.map(({ values }) => evaluateTree(tree, symbols, values));
}

export function hasMatrices({ symbols, points }) {
  return points[0].values.some((value, i) => isMatrix(symbols[i].isFamily ? value[0] : value));
}
