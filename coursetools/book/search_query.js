// Parses a query into clauses. A clause is one typed token, with the index terms that match it and
// the synonyms that can replace it.
import { findSimilarWords } from "./search_spelling.js";
import {
  convertToTerm,
  extractIdentifiers,
  extractTerms,
  normalizeNotation,
  normalizeToken,
  tokenize,
} from "./search_tokens.js";

const MAX_QUERY_LENGTH = 200;
// Multipliers of a term's inverse document frequency. A topic term is in a title or a definition.
const TERM_WEIGHTS = { topic: 1, other: 0.6, ambiguous: 0.3, generic: 0.15 };
// Flattens the clauses' weights, so that one rare word cannot outweigh the rest of a question.
const WEIGHT_EXPONENT = 0.6;
// These words phrase a question. Many are rare in the book, so BM25 alone would overrate them.
const GENERIC_TERMS = new Set(
  extractTerms(`able actually again all already also always any anything bad basic because become
  best better between calculate come compute concept correct deal define definition derivation
  derive describe determine difference each even ever every exactly example explain explanation find
  formula get give go good got handle happen help here idea important instead interpret
  interpretation intuition just keep kind know let like look lot main make may might much must need
  not now obtain often ok okay once one only out over own part perform possible purpose put really
  reason right say see seem set show simple simply some someone something still such suppose take
  tell thing think too try understand up use usually very want way well work`),
);
// These terms of the book are also everyday words, so the rest of the query decides their sense.
const AMBIGUOUS_TERMS = new Set(extractTerms("pull weight"));
const LABEL_TERMS = new Set(extractTerms("theorem equation figure exercise"));

/** Return [typed terms, book terms] for the listed synonyms whose book terms are in `documents`. */
function parseSynonyms(synonymTable, documents) {
  return Object.entries(synonymTable).flatMap(([bookPhrase, typedPhrases]) => {
    const target = extractTerms(bookPhrase);
    if (!documents.some(({ terms }) => target.every((term) => terms.has(term)))) return [];
    return typedPhrases.map((phrase) => [extractTerms(normalizeNotation(phrase)), target]);
  });
}

/** Return [typed terms, book terms] for defined terms' initials (ESS) and joined forms (warmup). */
function deriveSynonyms({ names, passages }) {
  const prose = passages.flatMap(({ text, kind }) => (kind === "code" ? [] : [text])).join(" ");
  const [acronyms, words] = [/\b[A-Z]+\b/g, /\b[a-z]+\b/g].map(
    (regex) => new Set(prose.match(regex)),
  );
  return names.flatMap(({ text, kind, terms }) => {
    const isDefinition = kind === "definition" || kind === "glossary";
    if (!isDefinition || terms.length < 2 || !/^[a-z’' -]+$/i.test(text)) return [];
    const initials = [terms, text.split(/[ -]/)]
      .map((parts) => parts.map((part) => part[0].toUpperCase()).join(""))
      .filter((acronym) => acronyms.has(acronym) || !words.has(acronym.toLowerCase()));
    const hyphenatedPairs = text.match(/\w+-\w+/g) ?? [];
    return [
      ...initials.map((acronym) => [[convertToTerm(acronym)], terms]),
      ...hyphenatedPairs.map((pair) => [extractTerms(pair.replace("-", "")), extractTerms(pair)]),
    ];
  });
}

/** Return the indexes at which `phrase` occurs in `terms`, with gaps of at most one, or []. */
function findPhrase(terms, phrase) {
  for (const start of terms.keys()) {
    if (terms[start] !== phrase[0]) continue;
    const indexes = [start];
    for (const term of phrase.slice(1)) {
      const next = [1, 2].map((step) => indexes.at(-1) + step).find((i) => terms[i] === term);
      if (next !== undefined) indexes.push(next);
    }
    if (indexes.length === phrase.length) return indexes;
  }
  return [];
}

/** Return those of `matches` that include the token at `index` and have the most tokens. */
function selectLongestMatches(matches, index) {
  const candidates = matches.filter(({ indexes }) => indexes.includes(index));
  const maxLength = Math.max(...candidates.map(({ indexes }) => indexes.length));
  return candidates.filter(({ indexes }) => indexes.length === maxLength);
}

export class QueryParser {
  #corpus;
  #synonyms;
  #topicTerms;
  #nameTexts;
  #words;

  constructor(corpus, synonymTable) {
    this.#corpus = corpus;
    this.#synonyms = [...parseSynonyms(synonymTable, corpus.documents), ...deriveSynonyms(corpus)];
    const topicNames = corpus.names.filter(({ kind }) => kind !== "exercise");
    this.#topicTerms = new Set(topicNames.flatMap(({ terms }) => terms));
    this.#nameTexts = new Set(corpus.names.map(({ text }) => text));
  }

  /** Return the clauses of `query`. */
  parse(query) {
    const text = this.#normalizeQuery(query);
    const tokens = tokenize(text);
    const terms = tokens.map(convertToTerm);
    const synonymMatches = [
      ...this.#synonyms.map(([phrase, target]) => ({ indexes: findPhrase(terms, phrase), target })),
      ...this.#findCompounds(text, tokens),
    ];
    const clauses = tokens.map((token, index) => {
      const matches = selectLongestMatches(synonymMatches, index);
      const isLast = index === tokens.length - 1;
      let variants = this.#findVariants(terms[index]);
      if (!variants.length && !matches.length && !GENERIC_TERMS.has(terms[index])) {
        variants = this.#correctSpelling(token, isLast);
      }
      const clause = this.#createClause(terms[index], variants);
      for (const { indexes, target } of matches) {
        const synonym = target.map((term) => this.#createClause(term, this.#findVariants(term)));
        clause.synonyms.push(synonym);
        const synonymWeight = Math.max(...synonym.map(({ weight }) => weight));
        clause.weight = Math.max(clause.weight, synonymWeight / Math.sqrt(indexes.length));
      }
      const isRequired = /^\d+\.\d/.test(token) && LABEL_TERMS.has(terms[index - 1]);
      return { ...clause, token, isRequired };
    });
    const identifiers = extractIdentifiers(text).filter((name) =>
      this.#corpus.vocabulary.has(name),
    );
    return [...clauses, ...identifiers.map((name) => this.#createClause(name, [name]))].map(
      (clause) => ({ ...clause, weight: clause.weight ** WEIGHT_EXPONENT }),
    );
  }

  /** Spell out an equation's number, and remove the phrases that only look like topics. */
  #normalizeQuery(query) {
    return normalizeNotation(query.slice(0, MAX_QUERY_LENGTH))
      .replace(/(?<![\w.]|\b(?:eq|ex|fig|th)[a-z]*\.?\s*)\((\d+\.\d+)\)/gi, (match, number) =>
        this.#nameTexts.has(`Equation ${number}`) ? `equation ${number}` : match,
      )
      .replace(/^what do(?:es)? (.+?)(?<!\bthe|\bprior|\bposterior|\bsample) mean\b/i, "$1")
      .replace(/\b(?:meaning|meant|the point of)\b/gi, "definition")
      .replace(/\bdifferences? between\b(?!.*\b(?:two|groups?|means)\b)/i, "");
  }

  /** Return a synonym match for each hyphenated pair (non-central) that is one word in the book. */
  #findCompounds(text, tokens) {
    return tokens.slice(1).flatMap((second, index) => {
      const term = convertToTerm(tokens[index] + second);
      const isCompound =
        text.includes(`${tokens[index]}-${second}`) && this.#corpus.vocabulary.has(term);
      return isCompound ? [{ indexes: [index, index + 1], target: [term] }] : [];
    });
  }

  /** Return the index terms that are `term`, with or without a subscript. */
  #findVariants(term) {
    return [...this.#corpus.vocabulary].filter(
      (other) =>
        other === term || (other.startsWith(term) && /^_\w$/.test(other.slice(term.length))),
    );
  }

  /** Return the terms of the words that start with `token`, or else are nearest by edit distance. */
  #correctSpelling(token, isLast) {
    const word = normalizeToken(token);
    if (/[\d_]/.test(word)) return [];
    this.#words ??= this.#listWords();
    return [...new Set(findSimilarWords(word, this.#words, isLast).map(convertToTerm))];
  }

  #listWords() {
    const { passages, names } = this.#corpus;
    const tokens = new Set(
      [...passages, ...names].flatMap(({ text }) => text.match(/\p{L}{3,}/gu) ?? []),
    );
    return [...new Set([...tokens].map(normalizeToken))];
  }

  /** Return a clause whose `scores` map a document's index to its BM25F score divided by the IDF. */
  #createClause(term, variants) {
    const { postings, documents } = this.#corpus;
    const scores = new Map();
    for (const [id, score] of variants.flatMap((variant) => postings.get(variant) ?? [])) {
      scores.set(id, Math.max(scores.get(id) ?? 0, score));
    }
    const idf = Math.log(1 + (documents.length - scores.size + 0.5) / (scores.size + 0.5));
    const isGeneric = GENERIC_TERMS.has(term);
    const weight = TERM_WEIGHTS[this.#classifyTerm(term, variants)] * idf;
    return { terms: new Set(variants), scores, weight, isGeneric, synonyms: [] };
  }

  /** Return the key of `TERM_WEIGHTS` for `term`, whose index terms are `variants`. */
  #classifyTerm(term, variants) {
    if (GENERIC_TERMS.has(term) || !variants.length) return "generic";
    if (AMBIGUOUS_TERMS.has(term)) return "ambiguous";
    return variants.some((variant) => this.#topicTerms.has(variant)) ? "topic" : "other";
  }
}
