// The search engine's entry point. search.py bundles it with its imports and the index.
import { buildCorpus } from "./search_documents.js";
import { createExcerpt, findMatchingTokens } from "./search_excerpts.js";
import { QueryParser } from "./search_query.js";
import { rankDocuments } from "./search_ranking.js";

// A result that lacks a query term is listed only if it has this fraction of the best score.
const MIN_RELATIVE_SCORE = 0.35;

function formatResult({ document, section, passage, missingClauses }, clauses) {
  const matches = findMatchingTokens(`${section.title} ${passage.text}`, clauses);
  return {
    url: document.url,
    anchor: section.anchor,
    sectionAnchor: document.section.anchor, // differs from `anchor` if the result is a theorem
    title: section.title,
    pageTitle: document.page.title,
    passageId: passage.id,
    isCode: passage.kind === "code",
    excerpt: createExcerpt(passage, clauses),
    matchedTokens: [...new Set(matches.map(([token]) => token))],
    missingTokens: missingClauses.flatMap(({ token, isGeneric }) =>
      token && !isGeneric ? [token] : [],
    ),
  };
}

/**
 * Return a function from a query to its results, best first.
 *
 * `pages` is the output of search_index.py, `synonymTable` is chapters/search-names.yml, and
 * `questionsByUrl` is chapters/search-questions.yml with each page's name replaced by its URL.
 */
export function makeSearch(pages, synonymTable, questionsByUrl = {}) {
  const corpus = buildCorpus(pages, questionsByUrl);
  const parser = new QueryParser(corpus, synonymTable);
  return (query) => {
    const clauses = parser.parse(query);
    const matches = rankDocuments(corpus.documents, clauses);
    return matches
      .filter(
        ({ missingClauses, score }) =>
          !missingClauses.length || score >= MIN_RELATIVE_SCORE * matches[0].score,
      )
      .map((match) => formatResult(match, clauses));
  };
}
