// Selects the part of a passage that a result shows, and the tokens to highlight.
import { collectTerms, computeCoverage, computeProximity } from "./search_ranking.js";
import { convertToTerm, extractTerms, TOKEN } from "./search_tokens.js";

const MIN_EXCERPT_LENGTH = 70;
const MAX_EXCERPT_LENGTH = 260;
const CONTEXT_LENGTH = 80;
const SENTENCE_BOUNDARY = /(?<=[^A-Z][.?!]”?) (?=[^a-z\d(])/;

/** Return the regular expression matches of the tokens in `text` that match `clauses`. */
export function findMatchingTokens(text, clauses) {
  const terms = collectTerms(clauses);
  return [...text.matchAll(TOKEN)].filter(([token]) => terms.has(convertToTerm(token)));
}

function truncateAroundMatch(text, clauses) {
  if (text.length <= MAX_EXCERPT_LENGTH) return text;
  const matchIndex = findMatchingTokens(text, clauses)[0]?.index ?? 0;
  const isNearStart = matchIndex < MAX_EXCERPT_LENGTH - CONTEXT_LENGTH;
  const start = isNearStart ? 0 : text.lastIndexOf(" ", matchIndex - CONTEXT_LENGTH) + 1;
  const end = text.indexOf(" ", start + MAX_EXCERPT_LENGTH);
  return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
}

/** Return the best line of code, or the best sentence with a neighbour if it is short. */
export function createExcerpt({ text, kind }, clauses) {
  const parts = text.split(kind === "code" ? "\n" : SENTENCE_BOUNDARY);
  const scores = parts
    .map(extractTerms)
    .map((terms) => computeCoverage(clauses, terms) + computeProximity(clauses, terms));
  const bestIndex = scores.indexOf(Math.max(...scores));
  const start = Math.max(0, bestIndex - 1);
  const needsContext = kind !== "code" && parts[bestIndex].length < MIN_EXCERPT_LENGTH;
  const excerpt = needsContext ? parts.slice(start, start + 2).join(" ") : parts[bestIndex];
  return truncateAroundMatch(excerpt, clauses);
}
