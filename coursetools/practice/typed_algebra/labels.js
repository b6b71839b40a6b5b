// Recognizes a label: a name for the step's left side, as in "post_var = …" or "L(σ²) ∝ …".
//
// A label is a noun with optional qualifiers. The nouns are an allowlist that depends on the left
// side, so "variance = …" is not accepted for a mean.

import { normalizeText } from "./normalizer.js";
import { findSymbolIndex, getQuantityKind, getSignature, matchQuantity } from "./quantities.js";

const QUALIFIER =
  "post(?:erior)?|pred(?:ictive)?|new|updated|pooled|combined|total|joint|marginal|full|" +
  "cond(?:itional)?|unnorm(?:ali[sz]ed)?|hat|my|final";
const SUFFIX = `(?:${QUALIFIER}|n|star|\\^?\\*)*`;
const GENERIC_NOUNS = "ans(?:wer)?|res(?:ult)?|out(?:put)?|val(?:ue)?|expr|[lr]hs";
const DENSITY_NOUNS = "dens(?:ity)?|pdf|kernel|[pfg]";
const NOUNS_BY_KIND = {
  p: `${DENSITY_NOUNS}|π|target|${QUALIFIER}`,
  likelihood: `${DENSITY_NOUNS}|l(?:ike?|ikelihood|h)?|evidence`,
  e: "mean|expectation|expected(?:value)?|e|m",
  var: "var(?:iance)?|v",
};
const VARIANCE_LETTER = `(?:sigma|σ|tau|τ|s)${SUFFIX}(?:\\^?2|sq)`;
const LABEL_ARGUMENTS = /\([^-+*/()]*\)$/;

const removeSeparators = (text) => text.replace(/[\s_.{}\\\u200b]/g, "");

function matchesNouns(text, nouns, subject = "") {
  return RegExp(`^(?:${QUALIFIER})*(?:${nouns})(?:${subject})?${SUFFIX}$`, "i").test(
    removeSeparators(text),
  );
}

/** Return a key of NOUNS_BY_KIND. A likelihood is a density whose argument does not vary. */
function getLabelKind(quantity, question, step) {
  const kind = getQuantityKind(quantity);
  const firstIndex = findSymbolIndex(quantity[2].split(",")[0], question);
  return kind === "p" && !step.varying.includes(firstIndex) ? "likelihood" : kind;
}

/** Whether `text` names the left side in words, as "posterior mean" does. */
export function isWordLabel(text, question, step) {
  const quantity = matchQuantity(normalizeText(step.leftTex));
  const wordAliases = step.aliases.filter((alias) => /^[a-z ]{2,}$/i.test(alias));
  const nouns = [GENERIC_NOUNS, ...wordAliases.map(removeSeparators)];
  if (quantity) nouns.push(NOUNS_BY_KIND[getLabelKind(quantity, question, step)]);
  const isSymbolLetter = text.length === 1 && getSignature(text, question) !== text;
  if (isSymbolLetter || matchQuantity(text)) return false;
  // The quantity's argument may follow the noun, as in "var_mu".
  const subject = quantity && question.symbols[findSymbolIndex(quantity[2], question)];
  return matchesNouns(
    text.replace(LABEL_ARGUMENTS, ""),
    nouns.join("|"),
    subject?.patterns.join("|"),
  );
}

/** Whether `text` names the left side by its usual letter, as "mu_post" does for μₙ or E[μ | y]. */
export function isLetterLabel(text, question, step) {
  const leftText = normalizeText(step.leftTex);
  const quantity = matchQuantity(leftText);
  const kind = quantity && getQuantityKind(quantity);
  if (kind === "var") return matchesNouns(text, VARIANCE_LETTER);
  const symbol = question.symbols[findSymbolIndex(kind === "e" ? quantity[2] : leftText, question)];
  if (!symbol) return false;
  return matchesNouns(text, `${symbol.letterPattern}(?:${symbol.subscript})?'?`);
}
