// Converts text to index terms. All spellings of a token give one term: κₙ and kappa_n, R̂ and
// R-hat, midge and Midges, normalise and normalizing.

const SYMBOL_NAMES = new Map(
  `α alpha, β beta, γ gamma, δ delta, ε epsilon, η eta, θ theta, κ kappa, λ lambda, μ mu, ν nu,
  π pi, ρ rho, σ sigma, τ tau, φ phi, χ chi, ψ psi, ∝ propto, ∑ sum, ∏ product, ∫ integral,
  ∬ integral, √ sqrt, ∞ infinity, ≈ approx, ~ sim, ∼ sim, ∂ partial`
    .split(/,\s+/)
    .map((pair) => pair.split(" ")),
);
const ACCENT_NAMES = { "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar" };
// Abbreviations, irregular forms, and words that the Porter stemmer would wrongly conflate.
const STEM_OVERRIDES = new Map(
  `thm theorem, lemma theorem, fig figur, eq equat, eqn equat, ex exercis, conjugacy conjug,
  matrices matrix, analyses analysi, hypotheses hypothesi, formulae formula, chose choos,
  chosen choos, drawn draw, proportional proportional, proportionality proportional,
  important important, normalizing normaliz, normalize normaliz, normalization normaliz`
    .split(/,\s+/)
    .map((pair) => pair.split(" ")),
);
const STOP_WORDS = new Set(
  `a about am an and are as at be been being but by can could did do does doing for from had has
  have how i if in into is it its me my of on or our please s should so than that the their them
  then there these they this those to us versus vs was we were what when where whether which who
  why will with would you your`.split(/\s+/),
);

const GREEK_NAME = [...SYMBOL_NAMES]
  .flatMap(([symbol, name]) => (/\p{L}/u.test(symbol) ? [name] : []))
  .join("|");
const LETTER = String.raw`(?:[\p{sc=Greek}µ]|(?<![a-zà-ɏ_])(?:${GREEK_NAME}|[a-zà-öø-ɏ])(?![a-zà-öø-ɏ'’]))`;
const ACCENT = String.raw`(?:\p{M}|(?:[-_]|(?<!\ba) )(?:hat|bar|tilde)\b)`;
const SUBSCRIPT = String.raw`(?:[₀-₉ₙᵢⱼₖₛₜ]+|_[a-z\d]+)`;
const NUMBER = String.raw`\d+(?:\.\d+)*|[₀-₉]+|[⁰¹²³⁴-⁹]+`;
const WORD = String.raw`[a-zà-öø-ɏ][a-zà-öø-ɏ\p{M}]*(?:['’][a-z]{1,2}\b)?`;
export const TOKEN = new RegExp(
  String.raw`${LETTER}${ACCENT}?${SUBSCRIPT}?|${NUMBER}|${WORD}|[\p{L}∝∑∏∫∬√∞≈~∼∂]`,
  "giu",
);

/** Return `token` in lower case, with symbols spelled out and no diacritic or contraction. */
export function normalizeToken(token) {
  return token
    .replace(/[₀-₉ₙᵢⱼₖₛₜ]+/, "_$&")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=^.)[\u0302-\u0304]/, (accent) => ACCENT_NAMES[accent])
    .replace(/^.+n['’]t$/, "not")
    .replace(/[-_ ](?=hat|bar|tilde)|^_|\p{M}|['’].*/gu, "")
    .replace(/^./, (symbol) => SYMBOL_NAMES.get(symbol) ?? symbol);
}

const stemmer = new Stemmer(); // a global that search.py bundles
const termCache = new Map();

function stemWord(word) {
  const americanSpelling = word
    .replace(/(?<=...[iy])(?<!prec|exerc|surpr|w)s(?=(e[ds]?|ing|ations?)$)/, "z")
    .replace(/(?<=cent)r(?:e|(?=ed|ing))(?=s?$|ed|ing)/, "er")
    .replace(/(?<=...)our/, "or");
  const isSymbol = /[\d_]/.test(word);
  return (
    STEM_OVERRIDES.get(americanSpelling) ?? (isSymbol ? word : stemmer.stemWord(americanSpelling))
  );
}

export function convertToTerm(token) {
  if (!termCache.has(token)) termCache.set(token, stemWord(normalizeToken(token)));
  return termCache.get(token);
}

/** Return the tokens of `text` without its stop words, or all of them if none would remain. */
export function tokenize(text) {
  const tokens = text.match(TOKEN) ?? [];
  const contentTokens = tokens.filter(
    // The A of "prior A" is a name, not an article.
    (token, index) =>
      !STOP_WORDS.has(token.toLowerCase().replace(/['’]s$/, "")) ||
      (index > 0 && (token === "A" || token === "S")),
  );
  return contentTokens.length ? contentTokens : tokens;
}

export function extractTerms(text) {
  return tokenize(text).map(convertToTerm);
}

/** Return the dotted and snake_case names in `text`. `np.linalg.solve` gives both of its pairs. */
export function extractIdentifiers(text) {
  const names = text.matchAll(/\b(?=([a-z]\w+\.[a-z]\w*|[a-z]{2,}_[a-z]\w+))/gi);
  return [...names].map(([, name]) => name.toLowerCase());
}

/** Rewrite the TeX, subscripts (mu0) and dimensions (2x2) of `query` as `tokenize` expects. */
export function normalizeNotation(query) {
  const subscripted = String.raw`(\p{sc=Greek}|\b(?:${GREEK_NAME}))[- ]?([0n])(?![\w.])`;
  const spelledZero = String.raw`\b(${GREEK_NAME})[- ](?:zero|naught|nought)\b`;
  return query
    .replace(/\\(?:wide)?(hat|bar|tilde)[\s{\\]*([a-z]+)\}?/gi, "$2-$1")
    .replace(/_\{(\w+)\}/g, "_$1")
    .replace(new RegExp(spelledZero, "giu"), "$1_0")
    .replace(/(?<=\d)x(?=\d)/g, " by ")
    .replace(new RegExp(subscripted, "giu"), "$1_$2");
}
