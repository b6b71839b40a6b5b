// Rewrites Unicode, TeX, program code and words to one plain notation. Every rule here has one
// result. Notation with more than one meaning is left for the tokenizer and the parser.

/** Ends a name without being a space. spellings.py has the same character. */
export const NAME_BOUNDARY = "\u200b";

const SUPERSCRIPT = "[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱᵀᐟᵃ-ᵡʰ-ʸˡ-ˣᶜᶻᶿ]";
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");
const ACCENT_NAMES = { "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar" };

function rewriteSuperscript(run) {
  return `^{${run.replaceAll("ᐟ", "/").normalize("NFKC")}}`;
}

const UNICODE_RULES = [
  [/[\u200b-\u200d\u2060-\u2064\ufeff▒]|\ufe0f/g, ""],
  [RegExp(`${SUPERSCRIPT}(?:[/⁄₀-₉ₙ]?${SUPERSCRIPT})*`, "g"), rewriteSuperscript],
  [/[₀-₉₌ₐ-ₜᵢⱼᵦ]+/g, `_$&${NAME_BOUNDARY}`],
  [/(?<![\p{L}\d_^.])(\d+)([¼-¾⅓⅔])/gu, "{$1+$2}"],
  [/[¼-¾⅓⅔]/g, "{$&}"],
  [/^\s*`+(.*?)`+\s*$/g, "$1"], // a Markdown code span
  [/[’′´`]/g, "'"],
  [/ˆ/g, "^"],
  [/ˉ/g, "\u0304"],
  [/.+/gs, (text) => text.normalize("NFKD")],
  [/ ?([\u0302-\u0305])/g, (_, accent) => ACCENT_NAMES[accent]],
  [/[−–—‐‒―]/g, "-"],
  [/[⁄∕÷⧸]/g, "/"],
  [/[×·∙⋅•∗✕✖⨯]/g, "*"],
  [/[〖⟨]/g, "("],
  [/[〗⟩]/g, ")"],
  [/∣/g, "|"],
  [/∆/g, "Δ"],
  [/_β/g, "_B"], // Unicode has no subscript B
  [/ĸ/g, "κ"],
  [/ß/g, "β"],
  [/ɑ/g, "α"],
  [/у/g, "y"], // Cyrillic, from ӯ
  [/\s+/g, " "],
];

const TEX_RULES = [
  [/^ ?\\[[(](.*)\\[\])] ?$/, "$1"],
  [/\$|&|\\(?:begin|end)\{\w+\*?\}|\\(?:left|right)\./g, ""],
  [/\\(?:left|right|middle|[bB]igg?[lrm]?|boxed|displaystyle|textstyle|(?:no)?limits|!)/g, ""],
  [/\\(?:top|intercal)|[⊤⊺]/g, "T"],
  [/\^\{?\\prime\}?/g, "'"],
  [/\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|b[mf]|rm)\b ?(?:\{([^{}]*)\})?/g, "\\;$1"],
  [/([_^]\{?)\\;/g, "$1"],
  [/\\(?:[,;:\\]|q?quad)|(?<=[})])~/g, " "],
  [/\\(?:cdot|times|ast)/g, "*"],
  [/\\div/g, "/"],
  [/\\[lr]?Vert|\\\||\|\|/g, "‖"],
  [/\\(?:[lr]?vert|mid)/g, "|"],
  [/\\(?:lbrace|lbrack|\{)/g, "("],
  [/\\(?:rbrace|rbrack|\})/g, ")"],
  [/\\(?:var)?propto/g, "∝"],
  [/\\(?:approx|equiv|coloneqq)|[≈≡≔]/g, "="],
  [/^ ?(?:\\(?:Rightarrow|implies|therefore)|[=-]+>|[⇒⟹→∴]|\.{3}|\\l?dots)/, ""],
  [/(\\[cdt]?frac|\\binom) ?(\w|\\[a-z]+)/gi, "$1{$2}"],
  [/(\\[cdt]?frac\{[^{}]*\}) ?(\d)/g, "$1{$2}"],
  [/(?<![a-z}])\{((?:\\bar )?\\?[a-z]+)\}(?=_)/gi, " $1"],
  [/(\^(?:2|\(2\)|\{-?\d\}))(_\w\u200b?|_\{\w+\})/g, "$2$1"],
];

const CODE_RULES = [
  [/ #.*|^ ?return |function ?\([^()]*\)/g, ""],
  [
    /\b(?:(?:np|jnp|numpy|torch|tf|pm|pt|math|Math|sp|sympy|scipy|special|stats|st|linalg|la|LA)\.)+/g,
    ".",
  ],
  [/(?<![\p{L}\d)\].])\.(?=\p{L})(?!sum|prod)/gu, ""], // .sum( marks a call: see the tokenizer
  [/%\*%|@/g, "*"],
  [/\.(?=[*/^'])/g, ""],
  [/<-|:=|==/g, "="],
  [/(pi)\(\)/gi, "$1"],
  [/\bsum\(diag\(/g, "tr(("],
  [/\b(?:len|length|numel)\(y\)/g, "(n)"],
  [/ for \w+ in (?:range\(\w+\)|\w+)|, ?axis ?= ?0/g, ""],
  [/(?<![,;|] ?)\b0,(?=\d)/g, "0."],
];

const INDEX_RANGE = "[ijk] ?[=,] ?1(?: ?(?:to|\\.{2,}|:|,)[ ,.]*[nN]\\b)?";
const LOWER_LIMIT = `[ _]*(?:from |over )?(?:[{(]${INDEX_RANGE}[})]|${INDEX_RANGE}\u200b?)`;
const UPPER_LIMIT = "\\^(?:[{(]\\w+[})]|\\w)";
const LIMITS = [
  `(?:${LOWER_LIMIT}|_\\{?1\\}?\u200b?(?=\\^))(?:${UPPER_LIMIT})?`,
  `${UPPER_LIMIT}${LOWER_LIMIT}`,
  `_(?:[{(][ijk][})]|[ijk])(?:${UPPER_LIMIT})?`,
  " over (?:all )?[ijk]\\b",
].join("|");

// A sum always runs over the whole family, so its limits are removed.
const LIMIT_RULES = [
  [RegExp(`([sS]um|SUM|[pP]rod(?:uct)?|[Σ∑Π∏])(?:${LIMITS})`, "g"), `$1${NAME_BOUNDARY}`],
  [RegExp(`(?:,| for) ?(?:[{(]${INDEX_RANGE}[})]|${INDEX_RANGE})`, "g"), ""],
  [RegExp(`(?<=(?:sum|prod)\\()${INDEX_RANGE}, ?`, "gi"), ""],
];

const WORD_RULES = [
  [/\b(?:is )?(?:prop(?:ortional|\.)? ?to)\b/gi, "∝"],
  [/\b(?:equals|(?:is )?equal to|is)\b/gi, "="],
  [/\b(?:one|a)[ -]half\b|\bhalf\b/gi, "{1/2}"],
  [/\bthree[ -]halves\b/gi, "{3/2}"],
  [/(?<=^[\p{L}\d_ ]+)(?<!^answer): /giu, "="],
  [/\btwice\b/gi, "2"],
  [/[ -]?\b(?:n[ao]ught|knot|not|null)\b/gi, "0"],
  [
    RegExp(`\\b(?:${NUMBER_WORDS.join("|")})\\b`, "gi"),
    (word) => NUMBER_WORDS.indexOf(word.toLowerCase()),
  ],
  [/[ -]sub(?:script)?[ -]/gi, "_"],
  [/\b(?:open|left) (?:bracket|paren\w*)\b/gi, "("],
  [/\b(?:close|right|end) (?:bracket|paren\w*)\b/gi, ")"],
  [/, ?(?=(?:all|over|divided|times|plus|minus|squared|to the)\b)/gi, " "],
  [/\bplus\b/gi, "+"],
  [/\b(?:minus|negative)\b/gi, "-"],
  [/\bhalves\b/gi, "/2"],
  [/-(?=squared)/gi, " "],
  [/(?<!to )\bthe |\b(?:capital|big|thing) /gi, ""],
  [/^ ?(?:so|then|thus|answer:) |^ans ?(?==)|(?: dz)?[ .,;]*$/gi, ""],
];

const RULES = [...UNICODE_RULES, ...TEX_RULES, ...CODE_RULES, ...LIMIT_RULES, ...WORD_RULES];

export function normalizeText(text) {
  return RULES.reduce((result, [pattern, value]) => result.replace(pattern, value), text).trim();
}
