// Builds the documents that are ranked, and their BM25F index, from search_index.py's pages.
import { extractIdentifiers, extractTerms } from "./search_tokens.js";

// BM25F: a term's frequency is multiplied by its field's weight before BM25 saturates it.
const FIELD_WEIGHTS = {
  title: 4,
  pageTitle: 2,
  definitions: 3,
  anchors: 1,
  glossary: 1,
  questions: 2,
};
const BM25_PARAMETERS = { k1: 2, b: 0.6 };
// How reliably each kind of name marks the section that a query for that name should find.
export const NAME_WEIGHTS = {
  label: 2,
  notation: 3.5, // if the query is only that symbol; otherwise it is weighted as `symbol`
  definition: 1,
  page: 1,
  symbol: 0.9,
  theorem: 0.9,
  glossaryLink: 0.9,
  section: 0.8,
  glossary: 0.7,
  appendix: 0.7,
  exercise: 0.5,
  api: 0.5,
  solution: 0.3,
};
const SYMBOL_ASSIGNMENT = /(?<=^|[\p{L},.:] )(\p{L}[₀-₉ₙᵢⱼ]²?) = /gu;

function createName(text, kind) {
  return { text, kind, terms: extractTerms(text) };
}

function formatTitle({ title, kind, label }) {
  if (kind === "page" && label) return `${label.split(" ")[1]}. ${title}`;
  return [label, title].filter(Boolean).join(": ");
}

function parseSection([anchor, title, kind, label, relatedUrl, passageRows], isChapter) {
  const displayTitle = formatTitle({ title, kind, label });
  const titleKind = kind === "section" && !isChapter ? "appendix" : kind;
  const boldKind = isChapter ? "definition" : "appendix";
  const names = [createName(title, titleKind), createName(label, "label")];
  const section = { anchor, title: displayTitle, kind, relatedUrl, names };
  section.passages = passageRows.map(([id, text, kind, definedTerms, labels]) => ({
    id,
    text,
    kind,
    section,
    terms: [...extractTerms(text), ...extractIdentifiers(text)],
    names: [
      ...definedTerms.map((term) => createName(term, kind === "table" ? "notation" : boldKind)),
      ...labels.map((label) => createName(label, "label")),
    ],
  }));
  return section;
}

/** Return one document for each section of a page. A theorem joins its enclosing section. */
function parsePage([url, sectionRows], questionsByAnchor = {}) {
  const isChapter = Boolean(sectionRows[0]?.[3]);
  const sections = sectionRows.map((row) => parseSection(row, isChapter));
  const isApiPage = sections.some(({ kind }) => kind === "api");
  const pageKind = isChapter ? "chapter" : isApiPage ? "api" : "appendix";
  const documents = new Map();
  for (const [index, section] of sections.entries()) {
    // A heading with no text of its own is shown with the text that follows it.
    if (!section.passages.length) {
      const next = sections[index + 1]?.passages.slice(0, 1) ?? [];
      section.passages = next.map((passage) => ({ ...passage, section, names: [] }));
    }
    if (!section.passages.length) continue;
    section.passages[0].names.push(...section.names.filter(({ terms }) => terms.length));
    const parent = section.kind === "theorem" && documents.get(section.relatedUrl);
    if (parent) {
      parent.passages.push(...section.passages);
    } else {
      const page = sections[0];
      const questions = (questionsByAnchor[section.anchor]?.match(/[^?]+/g) ?? []).map(
        extractTerms,
      );
      const document = { url, page, pageKind, section, passages: [...section.passages] };
      documents.set(`#${section.anchor}`, { ...document, questions, glossaryTerms: [] });
    }
  }
  return [...documents.values()];
}

/** Treat the first passage that assigns a subscripted symbol, such as κₙ, as its definition. */
function addSymbolDefinitions(documents) {
  const definedSymbols = new Set();
  for (const { text, names } of documents.flatMap(({ passages }) => passages)) {
    for (const [, symbol] of text.matchAll(SYMBOL_ASSIGNMENT)) {
      if (!definedSymbols.has(symbol)) names.push(createName(symbol, "symbol"));
      definedSymbols.add(symbol);
    }
  }
}

/** Index each glossary entry's text with the section that the entry links to. */
function addGlossaryTerms(documents) {
  const resolveUrl = (url, base) => new URL(url, `file:///${base}`).href;
  const targetsByUrl = new Map(
    documents.flatMap((document) =>
      document.passages.map(({ section }) => [
        resolveUrl(`#${section.anchor}`, document.url),
        { document, section },
      ]),
    ),
  );
  for (const { url, section } of documents) {
    if (section.kind !== "glossary" || !section.relatedUrl) continue;
    const terms = [section.names[0], ...section.passages].flatMap(({ terms }) => terms);
    const target = targetsByUrl.get(resolveUrl(section.relatedUrl, url));
    if (!target) continue;
    target.document.glossaryTerms.push(...terms);
    // The entry's term also names the target's passage that defines it, or else first uses it.
    const name = { ...section.names[0], kind: "glossaryLink" };
    const containsName = ({ terms }) => name.terms.every((term) => terms.includes(term));
    const { passages } = target.document;
    const passage =
      passages.find(({ names }) => names.some(containsName)) ?? passages.find(containsName);
    (passage ?? target.section.passages[0]).names.push(name);
  }
}

/** Return the terms of `document`, each repeated as many times as its field's weight. */
function listWeightedTerms({ page, section, passages, questions, glossaryTerms }) {
  const [codePassages, textPassages] = [true, false].map((isCode) =>
    passages.filter(({ kind }) => (kind === "code") === isCode),
  );
  const fields = {
    title: [...extractTerms(section.title), ...extractIdentifiers(section.title)],
    pageTitle: page.names[0].terms,
    definitions: passages
      .flatMap(({ names }) => names)
      .flatMap((name) => (section.names.includes(name) ? [] : name.terms)),
    // An author's label, such as ex-savage-dickey, can name a topic that the text does not.
    anchors: [...new Set(passages.map(({ section }) => section.anchor))]
      .filter((anchor) => /^(ex|thm)-/.test(anchor))
      .flatMap((anchor) => extractTerms(anchor).slice(1)),
    glossary: glossaryTerms,
    questions: questions.flat(),
  };
  return [
    ...Object.entries(fields).flatMap(([field, terms]) => Array(FIELD_WEIGHTS[field]).fill(terms)),
    ...textPassages.map(({ terms }) => terms),
    // Code repeats its variables' names, so each of its terms counts once.
    [...new Set(codePassages.flatMap(({ terms }) => terms))],
  ].flat();
}

/** Return, for each term, pairs of a document's index and the term's saturated frequency in it. */
function buildPostings(termLists) {
  const { k1, b } = BM25_PARAMETERS;
  const occurrences = termLists.map((terms) => Map.groupBy(terms, (term) => term));
  // A document's length is its count of distinct terms, which the field weights do not inflate.
  const meanLength = occurrences.reduce((sum, { size }) => sum + size, 0) / occurrences.length;
  const postings = new Map();
  for (const [id, occurrencesByTerm] of occurrences.entries()) {
    const lengthFactor = 1 - b + (b * occurrencesByTerm.size) / meanLength;
    for (const [term, { length: frequency }] of occurrencesByTerm) {
      if (!postings.has(term)) postings.set(term, []);
      postings.get(term).push([id, (frequency * (k1 + 1)) / (frequency + k1 * lengthFactor)]);
    }
  }
  return postings;
}

/** Return the `documents` of `pages`, and their inverted index, `postings`. */
export function buildCorpus(pages, questionsByUrl) {
  const documents = pages.flatMap((page) => parsePage(page, questionsByUrl[page[0]]));
  addSymbolDefinitions(documents);
  addGlossaryTerms(documents);
  const termLists = documents.map(listWeightedTerms);
  for (const [id, document] of documents.entries()) document.terms = new Set(termLists[id]);
  const postings = buildPostings(termLists);
  const passages = documents.flatMap((document) => document.passages);
  const names = passages.flatMap((passage) => passage.names);
  return { documents, passages, postings, vocabulary: new Set(postings.keys()), names };
}
