// Recognizes a quantity, which is p(…), E[…] or Var[…], in any spelling.

import { buildSymbolRules, matchRules } from "./tokenizer.js";

// The groups are the quantity's name, arguments and conditions.
export const QUANTITY =
  /(?<!\p{L})(pr?|f|π|e|mean|var|v) *[([]([^|()[\]]*)(?:(?:\||given)([^()[\]]*))?[)\]]/giu;
const QUANTITY_KINDS = { pr: "p", f: "p", π: "p", mean: "e", v: "var" };
const SIGNATURE_RULES = [
  [/\\tilde[ {]?(\w)\}?/g, "$1tilde"], // ỹ may not be a symbol
  [/\\partial|∂/g, "d"],
  [/\\[dt]?frac(\{[^{}]*\})(?=\{[ \\]*d)/g, "$1/"],
  [/ell|ℓ/g, "l"],
  [/(?<!\p{L})ln/gu, "log"],
];

/** Return "p", "e" or "var" for a match of QUANTITY. */
export const getQuantityKind = ([, name]) =>
  QUANTITY_KINDS[name.toLowerCase()] ?? name.toLowerCase();

/** Return the match of QUANTITY that is the whole of `text`, or undefined. */
export const matchQuantity = (text) => [...text.matchAll(QUANTITY)].find(([all]) => all === text);

/** Return a form of `text` without brackets, in which each symbol is "#" and its index. */
export function getSignature(typedText, { symbols }) {
  const text = SIGNATURE_RULES.reduce((result, rule) => result.replace(...rule), typedText);
  const rules = buildSymbolRules(symbols);
  let signature = "";
  for (let offset = 0; offset < text.length;) {
    const [match] = matchRules(rules, text, offset);
    const tree = match?.tokens[0].tree;
    signature += match
      ? `#${match.tokens[0].symbolIndex}${tree.kind === "^" ? "^2" : ""}`
      : text[offset];
    offset = match?.end ?? offset + 1;
  }
  return signature.replace(/[\s\\_()[\]{}\u200b]/g, "");
}

/** Return the index of the symbol that `text` is, or is the square of, or else undefined. */
export function findSymbolIndex(text, question) {
  const index = getSignature(text, question).match(/^#(\d+)(?:\^2)?$/)?.[1];
  return index && Number(index);
}

/** Return the items of `text` other than the full data and the known constants. */
function listConditions(text, question) {
  const items = text.split(/[,;]/).filter((item) => item.trim());
  const dataItems = items.filter(
    (item) => /y|data|\.\.|dots/.test(item) || getSignature(item, question) === "D",
  );
  const isOneObservation = dataItems.length === 1 && /y[_{ ]*\d\W*$/.test(dataItems[0]);
  return items.filter((item) =>
    dataItems.includes(item)
      ? isOneObservation
      : !question.symbols[findSymbolIndex(item, question)]?.isKnown,
  );
}

/** Whether two matches of QUANTITY agree. `typed` may omit its conditions, unless it is a p. */
export function isSameQuantity(typed, expected, question) {
  const sortItems = (items) =>
    items
      .map((item) => getSignature(item, question))
      .sort()
      .join();
  const canOmitConditions = !expected[3] || !/^pr?$/i.test(typed[1]); // p(μ) is the prior
  const getConditions = (quantity) => sortItems(listConditions(quantity[3] ?? "", question));
  return (
    getQuantityKind(typed) === getQuantityKind(expected) &&
    sortItems(typed[2].split(",")) === sortItems(expected[2].split(",")) &&
    (typed[3] ? getConditions(typed) === getConditions(expected) : canOmitConditions)
  );
}
