// Splits normalized text into tokens. Where the text can be split in more than one way, as in
// "mu n" or "a x b", each way is a choice.
//
// A token has a `type`: "operand" (with a `tree`), "function" and "aggregate" (with a `name`),
// "keyword" (with an argument's name as `keyword`), or a sign. `isSpaced` is true after a space.

import { DENSITY_REQUEST, KEYWORD_NAMES } from "./densities.js";
import { UNUSUAL } from "./enumeration.js";
import { InputError } from "./errors.js";
import { hasMatrices } from "./evaluator.js";
import { FUNCTIONS } from "./functions.js";
import { makeConstant, makeNumber, makeSquare, makeSymbol } from "./syntax_tree.js";

const makeOperand = (tree) => ({ type: "operand", tree });
const makeKeyword = (text) => ({ type: "keyword", keyword: text.replace(/ ?=/, "") });
const SPACE = { type: "space" };
const GROUP_END = { type: "all" }; // a closing bracket whose opening bracket is not written

// A rule is a sticky pattern, then the tokens for its match or a function that returns them.
// Of rules with equally long matches, the earliest is the likeliest.
const SIGN_RULES = [
  [/\d*\.?\d+(?:[eE][-+]?\d+)?|\d+\.(?![\w(])/y, (text) => [makeOperand(makeNumber(text))]],
  [/(?<=[)\]])2(?![\d.])/y, [{ type: "power", exponent: 2 }]], // pasted text loses superscripts
  [/[pP][iI]|π/y, [makeOperand(makeConstant("π"))]],
  [/e|E(?=\^|\*\*)/y, [makeOperand(makeConstant("e"))]],
  [/\^ ?[Tt](?![a-z])|\^[{(] ?[Tt] ?[})]|\.T|'|transposed?|prime/y, [{ type: "transpose" }]],
  [/\*\*/y, [{ type: "^", isCode: true }]],
  [/[-+*/^!|‖]/y, (type) => [{ type }]],
  [/[,;]/y, [{ type: "," }]],
  [/[([{]/y, (text) => [{ type: "(", isBrace: text === "{" }]],
  [/[)\]}]/y, [{ type: ")" }]],
  [/\.(?=(?:sum|mean|prod|dot|transpose)\()(?<=[\p{L}\d)\]]\.)/uy, [{ type: "method" }]],
  [/(?<=\S)\.(?!\d)|\. |(?<= )[xX](?= )|(?<=[\d)}])x(?=[\d(])/y, [{ type: "*" }]],
  [RegExp(`(?:${KEYWORD_NAMES}) ?=`, "y"), (text) => [makeKeyword(text)]],
  [/\\over(?![a-z])/y, [{ type: "over" }]],
  [/(?<=\S[-+][^ (){}][^(){}]* )\/(?= )/y, [GROUP_END, { type: "/" }]],
  [/ |of\b/y, [SPACE]],
  [/[\\\u200b]/y, []],
];

/** Speech has no brackets, so a spoken operator may apply to a group of the preceding terms. */
function buildSpokenRules(pattern, token) {
  return [
    [pattern, [token]],
    [pattern, [GROUP_END, token]],
  ];
}

const SPOKEN_RULES = [
  ...buildSpokenRules(/times|into|multiplied by/iy, { type: "*", isSpoken: true }),
  ...buildSpokenRules(/over|upon|(?:divided )?by/iy, { type: "/", isSpoken: true }),
  ...buildSpokenRules(/(?:raised )?to(?: the)?(?: power(?: of)?)?\b/iy, {
    type: "^",
    isSpoken: true,
  }),
  ...buildSpokenRules(/squared?|sq\b/iy, { type: "power", exponent: 2 }),
  ...buildSpokenRules(/cubed/iy, { type: "power", exponent: 3 }),
  [/inv(?:erse)?(?!\()/iy, [{ type: "inverse" }]],
  [/_?inv(?![a-z(])|\.inv\(\)/y, [{ type: "inverse" }]],
  [/all|whole/iy, [GROUP_END]],
  [/quantity/iy, [{ type: "quantity" }]],
];

const AGGREGATE_RULES = [
  [/(?<![\p{L}\d)\]])\.(?:sum|prod)/uy, (text) => [makeAggregate(text.slice(1), "call")]],
  [/sum(?=\()/iy, [makeAggregate("sum", "either")]],
  [/prod(?:uct)?(?=\()/iy, [makeAggregate("prod", "either")]],
  [/mean(?=\()/iy, [makeAggregate("mean", "call")]],
  [/[sS]um(?:mation)?|SUM|[Σ∑]/y, [makeAggregate("sum", "operator")]],
  [/[pP]rod(?:uct)?|PROD|[Π∏]/y, [makeAggregate("prod", "operator")]],
];

// In MATLAB, A\b is A⁻¹b. In TeX, the backslash starts a command or a space.
const LIKELY_LEFT_DIVISION = [/(?<=[\p{L}\d)'] ?)\\(?![a-zA-Z][a-z])/uy, [{ type: "\\" }]];
const UNLIKELY_LEFT_DIVISION = [/(?<=[\p{L}\d)])\\(?=[a-zA-Z][a-z])/uy, [{ type: "\\" }]];
const TRANSPOSE_SUFFIX = [/(?<=[\p{L})])_?[tT]/uy, [{ type: "transpose" }]];
const CONSTANT_RULE = [/const(?:ant)?|[cCKZ](?!\w)/y, [makeOperand(makeConstant("const"))]];

/** `syntax` is "call" if sum(x)^2 squares the sum, "operator" if it squares x, or "either". */
function makeAggregate(name, syntax) {
  return { type: "aggregate", name, syntax };
}

/** A symbol has a pattern, and perhaps a second for its square: see spellings.py. */
export function buildSymbolRules(symbols) {
  return symbols.flatMap(({ patterns }, index) =>
    patterns.map((pattern, isSquare) => {
      const tree = isSquare ? makeSquare(makeSymbol(index)) : makeSymbol(index);
      return [RegExp(pattern, "y"), [{ ...makeOperand(tree), symbolIndex: index }]];
    }),
  );
}

function buildRules(question, allowsConstant) {
  const isMatrixQuestion = hasMatrices(question);
  const functionRules = Object.entries(FUNCTIONS)
    .filter(([name]) => isMatrixQuestion || name !== "transpose")
    .map(([name, { pattern, isCaseSensitive }]) => [
      RegExp(pattern, isCaseSensitive ? "y" : "iy"),
      [{ type: "function", name }],
    ]);
  return [
    ...buildSymbolRules(question.symbols),
    ...(isMatrixQuestion ? [LIKELY_LEFT_DIVISION, TRANSPOSE_SUFFIX] : []),
    ...SIGN_RULES,
    ...SPOKEN_RULES,
    ...functionRules,
    ...AGGREGATE_RULES,
    ...(isMatrixQuestion ? [UNLIKELY_LEFT_DIVISION] : []),
    ...(allowsConstant ? [CONSTANT_RULE] : []),
  ];
}

/** Return `{ end, tokens }` for each of `rules` that matches at `offset`, longest first. */
export function matchRules(rules, text, offset) {
  const matches = [];
  for (const [pattern, value] of rules) {
    pattern.lastIndex = offset;
    const matchedText = pattern.exec(text)?.[0];
    if (!matchedText) continue;
    const end = offset + matchedText.length;
    const tokens = Array.isArray(value) ? value : value(matchedText);
    // mu_1 is an unknown name, and not μ times 1.
    const isPartOfName =
      "symbolIndex" in (tokens[0] ?? {}) && /\p{L}\d/u.test(text.slice(end - 1, end + 1));
    if (!isPartOfName) matches.push({ end, tokens });
  }
  return matches.sort((a, b) => b.end - a.end);
}

function createUnknownNameError(text, offset) {
  const [start] = text.slice(0, offset).match(/\p{L}*$/u);
  const [rest] = text.slice(offset).match(/^[\p{L}\d_]+(?:\{\w*\})?|^./u);
  if (/^(?:∫|int)/.test(start + rest)) {
    return new InputError("Can you do the integral, and type the result?");
  }
  if (/^(?:log)?pdf$/.test(start + rest)) return new InputError(DENSITY_REQUEST);
  return new InputError(`What is “${start}${rest}”? Use the symbols on the buttons.`);
}

/** Whether `match` is a symbol that `longest` extends, as "mu n" extends "mu". */
function isShorterSymbol(match, longest, symbols) {
  const [shorter, longer] = [match, longest].map(({ tokens }) => symbols[tokens[0]?.symbolIndex]);
  return shorter !== undefined && shorter.base === longer?.base && shorter !== longer;
}

/**
 * Return a function of `choose` that returns the tokens of `text`.
 * `allowsConstant` permits C or "const". Throw InputError if `text` has an unknown name.
 */
export function createTokenizer(text, question, allowsConstant) {
  const rules = buildRules(question, allowsConstant);
  const optionsByOffset = new Map();

  // An option is a match after which the rest of the text can be tokenized.
  function listOptions(offset) {
    if (!optionsByOffset.has(offset)) {
      const matches = matchRules(rules, text, offset).filter(
        ({ end }) => end === text.length || listOptions(end).length,
      );
      const [longest] = matches;
      const isOption = (match) =>
        match.end === longest.end || isShorterSymbol(match, longest, question.symbols);
      optionsByOffset.set(offset, matches.filter(isOption));
    }
    return optionsByOffset.get(offset);
  }

  if (text && !listOptions(0).length) {
    throw createUnknownNameError(text, Math.max(...optionsByOffset.keys()));
  }

  return (choose) => {
    const result = [];
    let isSpaced = false;
    for (let offset = 0; offset < text.length;) {
      const options = listOptions(offset);
      const index = options.length > 1 ? choose(options.map((_, i) => (i ? UNUSUAL : 0))) : 0;
      for (const token of options[index].tokens) {
        if (token !== SPACE) result.push(isSpaced ? { ...token, isSpaced } : token);
        isSpaced = token === SPACE || (isSpaced && token === GROUP_END);
      }
      offset = options[index].end;
    }
    return result;
  };
}
