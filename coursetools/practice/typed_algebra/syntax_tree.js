// A node is { kind, operands }. Its kind is a key of OPERATORS, FUNCTIONS or AGGREGATES, or that of
// a leaf: "number" and "constant" have a `text`, and "symbol" has an `index` into `question.symbols`.

export const makeNode = (kind, ...operands) => ({ kind, operands });
export const makeNumber = (value) => ({ ...makeNode("number"), text: String(value) });
export const makeConstant = (text) => ({ ...makeNode("constant"), text });
export const makeSymbol = (index) => ({ ...makeNode("symbol"), index });
export const makeSquare = (base) => makeNode("^", base, makeNumber(2));
export const makeInverse = (base) => makeNode("^", base, makeNode("negative", makeNumber(1)));

/** Return the index of each occurrence of a symbol in `tree`, except below `skippedKinds`. */
export function listSymbols(tree, skippedKinds = []) {
  const indexes = [];
  function visitNode({ kind, index, operands }) {
    if (kind === "symbol") indexes.push(index);
    else if (!skippedKinds.includes(kind)) operands.forEach(visitNode);
  }
  visitNode(tree);
  return indexes;
}
