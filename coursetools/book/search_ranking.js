// Ranks documents by BM25F, then reranks the best by their passages, names and page.
import { NAME_WEIGHTS } from "./search_documents.js";

// A document's score is the weighted sum of these signals, times its prior.
const SIGNAL_WEIGHTS = {
  bm25: 1,
  passage: 0.8,
  proximity: 0.3,
  name: 1.2,
  question: 1,
  page: 0.5,
};
// The prior favours the sections that teach a topic over those that use or list it.
const PRIORS = {
  chapter: 1,
  appendix: 0.9,
  glossary: 0.7,
  exercise: 0.7,
  solution: 0.65,
  summary: 0.65,
  api: 0.55,
};
// The `question` signal is the weighted sum of these, for the document's best listed question.
const QUESTION_WEIGHTS = { coverage: 0.9, proximity: 0.5, matchedFraction: 0.8 };
// The `question` signal is scaled down for a query with fewer clauses, which is usually a name.
const MIN_QUESTION_LENGTH = 3;
// A name that matches only part of the query is penalised by this power of its coverage.
const NAME_COVERAGE_EXPONENT = 3;
const SYNONYM_WEIGHT = 0.9;
const CODE_WEIGHT = 0.7;
const APPENDIX_PAGE_WEIGHT = 0.7;
// A theorem is the result, in place of its section, if a name in it scores more than this.
const MIN_THEOREM_NAME_SCORE = 0.2;
const MIN_NOTATION_COVERAGE = 0.8;
const SUMMARY_TITLES = new Set(["What you can now do", "Practice", "Exercises", "References"]);
const RERANK_COUNT = 150;
const PAGE_SAMPLE_SIZE = 3;
const PROXIMITY_WINDOW = 2;

function sumValues(values) {
  return values.reduce((total, value) => total + value, 0);
}

function computeWeightedMean(clauses, getValue) {
  const total = sumValues(clauses.map((clause) => clause.weight * getValue(clause)));
  return total / sumValues(clauses.map(({ weight }) => weight));
}

/** Return `getValue` for `clause` or for its best synonym, all of whose terms must match. */
function scoreClause(clause, getValue) {
  const synonymScores = clause.synonyms.map((synonym) =>
    synonym.every((part) => part.isGeneric || getValue(part))
      ? SYNONYM_WEIGHT * computeWeightedMean(synonym, getValue)
      : 0,
  );
  return Math.max(getValue(clause), ...synonymScores);
}

function scoreQuery(clauses, getValue) {
  return computeWeightedMean(clauses, (clause) => scoreClause(clause, getValue));
}

/** Return the weighted fraction of `clauses` that `terms` match. */
export function computeCoverage(clauses, terms) {
  return scoreQuery(clauses, (clause) => Number(terms.some((term) => clause.terms.has(term))));
}

/** Return every index term that matches one of `clauses` or their synonyms. */
export function collectTerms(clauses) {
  const parts = clauses.flatMap((clause) => [clause, ...clause.synonyms.flat()]);
  return new Set(parts.flatMap(({ terms }) => [...terms]));
}

/** Return the fraction of the adjacent pairs of `clauses` that are close and in order in `terms`. */
export function computeProximity(clauses, terms) {
  const pairMatches = clauses
    .slice(1)
    .map((second, pairIndex) =>
      terms.some(
        (term, index) =>
          clauses[pairIndex].terms.has(term) &&
          terms
            .slice(index + 1, index + 1 + PROXIMITY_WINDOW)
            .some((next) => second.terms.has(next)),
      ),
    );
  return sumValues(pairMatches) / Math.max(1, pairMatches.length);
}

/** Return the fraction of `terms` that are in the set `queryTerms`. */
function computeMatchedFraction(terms, queryTerms) {
  return terms.filter((term) => queryTerms.has(term)).length / terms.length;
}

/** Return the score of the name in `names` that is most nearly equal to the query. */
function scoreNames(names, clauses, queryTerms) {
  const scores = names.map(({ terms, kind }) => {
    const matchedFraction = computeMatchedFraction(terms, queryTerms);
    if (!matchedFraction || (kind === "label" && matchedFraction < 1)) return 0;
    const coverage = computeCoverage(clauses, terms);
    const isSymbolInPhrase = kind === "notation" && coverage < MIN_NOTATION_COVERAGE;
    const weight = NAME_WEIGHTS[isSymbolInPhrase ? "symbol" : kind];
    return weight * matchedFraction ** 2 * coverage ** NAME_COVERAGE_EXPONENT;
  });
  return Math.max(0, ...scores);
}

/** Return the score of the question in `questions` that is most nearly equal to the query. */
function scoreQuestions(questions, clauses) {
  const queryTerms = collectTerms(clauses);
  const scores = questions.map((terms) => {
    const coverage = computeCoverage(clauses, terms);
    if (!coverage) return 0;
    const similarity =
      QUESTION_WEIGHTS.coverage * coverage +
      QUESTION_WEIGHTS.proximity * computeProximity(clauses, terms) +
      QUESTION_WEIGHTS.matchedFraction * computeMatchedFraction(terms, queryTerms);
    return coverage * similarity;
  });
  return Math.max(0, ...scores) * Math.min(1, clauses.length / MIN_QUESTION_LENGTH);
}

function getPrior({ page, section, pageKind }) {
  if (SUMMARY_TITLES.has(section.title) || SUMMARY_TITLES.has(page.title)) return PRIORS.summary;
  return PRIORS[section.kind] ?? PRIORS[pageKind];
}

/** Return the passage of `document` that best matches, with its score and its names' score. */
function findBestPassage(document, clauses) {
  const queryTerms = collectTerms(clauses);
  const matches = document.passages.map((passage) => {
    const nameScore = scoreNames(passage.names, clauses, queryTerms);
    // A passage that a title names need not repeat the title's terms.
    const terms = [...passage.terms, ...passage.names.flatMap((name) => name.terms)];
    const score =
      SIGNAL_WEIGHTS.name * nameScore +
      SIGNAL_WEIGHTS.passage *
        computeCoverage(clauses, terms) *
        (passage.kind === "code" ? CODE_WEIGHT : 1) +
      SIGNAL_WEIGHTS.proximity * computeProximity(clauses, terms);
    return { passage, score, nameScore };
  });
  return matches.reduce((best, match) => (match.score > best.score ? match : best));
}

/** Return the final score of a candidate. `pageCandidates` are those of its page, best first. */
function rerankCandidate({ document, missingClauses, bm25 }, pageCandidates, clauses) {
  const { passage, score: passageScore, nameScore } = findBestPassage(document, clauses);
  // A chapter with several matching sections is about the query. An appendix lists many topics.
  const topScores = pageCandidates.slice(0, PAGE_SAMPLE_SIZE).map(({ score }) => score);
  const pageScore =
    document.pageKind === "chapter"
      ? sumValues(topScores) / PAGE_SAMPLE_SIZE
      : APPENDIX_PAGE_WEIGHT * bm25;
  const total =
    SIGNAL_WEIGHTS.bm25 * bm25 +
    passageScore +
    SIGNAL_WEIGHTS.question * scoreQuestions(document.questions, clauses) +
    SIGNAL_WEIGHTS.page * pageScore;
  const section = nameScore > MIN_THEOREM_NAME_SCORE ? passage.section : document.section;
  return { document, section, passage, missingClauses, score: total * getPrior(document) };
}

/** Return the documents that match `clauses`, best first, each with its best passage. */
export function rankDocuments(documents, clauses) {
  const compareScores = (first, second) => second.score - first.score;
  const candidates = documents
    .map((document, id) => {
      const getBm25 = (clause) => clause.scores.get(id) ?? 0;
      const missingClauses = clauses.filter((clause) => !scoreClause(clause, getBm25));
      const bm25 = scoreQuery(clauses, getBm25);
      return { document, missingClauses, bm25, score: bm25 * getPrior(document) };
    })
    .filter(
      ({ bm25, missingClauses }) => bm25 && !missingClauses.some(({ isRequired }) => isRequired),
    )
    .sort(compareScores);
  const candidatesByUrl = Map.groupBy(candidates, ({ document }) => document.url);
  return candidates
    .slice(0, RERANK_COUNT)
    .map((candidate) =>
      rerankCandidate(candidate, candidatesByUrl.get(candidate.document.url), clauses),
    )
    .sort(compareScores);
}
