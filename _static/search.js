// The search box, and scrolling to a result's passage. coursetools/book/search.py builds the index.
addEventListener("DOMContentLoaded", () => {
  const INITIAL_RESULT_COUNT = 20;
  const rootUrl = new URL(document.documentElement.dataset.content_root, location.href);
  const parameters = new URLSearchParams(location.search);
  let indexPromise;

  function createElement(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function createTokenPattern(token) {
    const literal = token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    if (/^\d/.test(token)) return `(?<![\\d.])${literal}(?!\\.?\\d)`;
    return /^[a-z]/i.test(token) ? `(?<![a-zA-Z])${literal}(?![a-zA-Z])` : literal;
  }

  /** Return `text` as a list of strings and elements, with each of `tokens` in a <mark>. */
  function markTokens(text, tokens) {
    const patterns = tokens
      .filter(Boolean)
      .sort((first, second) => second.length - first.length)
      .map(createTokenPattern);
    if (!patterns.length) return [text];
    return text
      .split(new RegExp(`(${patterns.join("|")})`))
      .map((part, index) =>
        index % 2 ? createElement("mark", { className: "found" }, part) : part,
      );
  }

  function loadIndex() {
    indexPromise ??= new Promise((onload, onerror) => {
      const src = new URL("search-index.js", rootUrl);
      document.head.append(createElement("script", { src, onload, onerror }));
    }).catch((error) => {
      indexPromise = undefined;
      throw error;
    });
    return indexPromise;
  }

  function renderResult(result) {
    const { title, pageTitle, matchedTokens, missingTokens } = result;
    const query = new URLSearchParams({ mark: matchedTokens.join(" "), at: result.passageId });
    const href = new URL(`${result.url}?${query}#${result.anchor}`, rootUrl);
    const excerpt = markTokens(result.excerpt, matchedTokens);
    return createElement(
      "li",
      {},
      createElement("a", { href }, ...markTokens(title, matchedTokens)),
      " ",
      pageTitle === title ? "" : createElement("small", {}, pageTitle),
      createElement(
        "p",
        {},
        ...(result.isCode ? [createElement("code", {}, ...excerpt)] : excerpt),
      ),
      missingTokens.length
        ? createElement("small", {}, `Without: ${missingTokens.join(", ")}`)
        : "",
    );
  }

  function initializeForm(form) {
    const input = form.elements.q;
    const dialog = form.closest("dialog");
    const status = createElement("p", { role: "status" });
    const list = createElement("ul", { className: "search" });
    const showAllButton = createElement(
      "button",
      { className: "btn btn-sm", hidden: true },
      "Show all",
    );
    form.after(createElement("div", { className: "book-results" }, status, list, showAllButton));

    function showResults(query, results) {
      const count = results.length === 1 ? "1 result" : `${results.length || "No"} results`;
      status.textContent = query && `${count} for “${query}”`;
      list.replaceChildren(...results.slice(0, INITIAL_RESULT_COUNT).map(renderResult));
      showAllButton.hidden = results.length <= INITIAL_RESULT_COUNT;
      showAllButton.onclick = () => {
        list.append(...results.slice(INITIAL_RESULT_COUNT).map(renderResult));
        list.children[INITIAL_RESULT_COUNT].firstChild.focus();
        showAllButton.hidden = true;
      };
    }

    async function runSearch() {
      const query = input.value.trim();
      if (!dialog) history.replaceState(null, "", `?${new URLSearchParams({ q: query })}`);
      if (query && !window.searchBook) {
        status.textContent = "Searching…";
        try {
          await loadIndex();
        } catch {
          status.textContent = "The search index did not load. Press Enter to try again.";
          return;
        }
      }
      if (query === input.value.trim()) showResults(query, query ? window.searchBook(query) : []);
    }

    input.addEventListener("input", runSearch);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await runSearch();
      list.querySelector("a")?.focus(); // closes an on-screen keyboard; Enter then follows the link
    });
    form.parentElement.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      const focusTargets = [input, ...list.querySelectorAll("a")];
      focusTargets[focusTargets.indexOf(document.activeElement) + step]?.focus();
      event.preventDefault();
    });
    list.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      dialog?.close();
      if (link.href === location.href) {
        event.preventDefault();
        revealPassage(true);
      }
    });
    if (!dialog && parameters.has("q")) {
      input.value = parameters.get("q");
      runSearch();
    }
  }

  function highlightTokens(container, tokens) {
    const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
    const textNodes = [];
    while (walker.nextNode()) textNodes.push(walker.currentNode);
    for (const node of textNodes) {
      if (node.parentElement.closest(".math, svg, mark")) continue;
      node.replaceWith(...markTokens(node.data, tokens));
    }
  }

  function scrollToPassage(section, passage) {
    const height = passage.getBoundingClientRect().bottom - section.getBoundingClientRect().top;
    if (height < innerHeight * 0.7) {
      section.scrollIntoView({ block: "start", behavior: "instant" });
    } else {
      // A code block may be taller than the viewport.
      const target = passage.offsetHeight > innerHeight * 0.7 && passage.querySelector("mark");
      (target || passage).scrollIntoView({ block: "center", behavior: "instant" });
    }
    passage.tabIndex = -1;
    passage.focus({ preventScroll: true });
  }

  /** Highlight the passage that the URL's `at` parameter names, and expand its ancestors. */
  function revealPassage(shouldScroll) {
    const passage = document.getElementById(parameters.get("at"));
    if (!passage) return;
    const section = document.getElementById(location.hash.slice(1)) ?? passage;
    const tokens = (parameters.get("mark") ?? "").split(" ");
    highlightTokens(section.querySelector("h1, h2, h3, h4, .admonition-title") ?? section, tokens);
    highlightTokens(passage, tokens);
    passage.classList.add("found"); // a token inside a formula cannot be highlighted by itself
    for (let ancestor = passage; ancestor; ancestor = ancestor.parentElement) {
      if (ancestor.matches("details")) ancestor.open = true;
      if (ancestor.matches(".toggle-hidden")) ancestor.querySelector(".admonition-title").click();
    }
    if (shouldScroll) scrollToPassage(section, passage);
  }

  document.querySelectorAll("form.bd-search").forEach(initializeForm);
  if (parameters.has("at")) {
    addEventListener("load", () => {
      // After Back or a reload, the browser restores the scroll position.
      const isNewNavigation = performance.getEntriesByType("navigation")[0]?.type === "navigate";
      requestAnimationFrame(() => revealPassage(isNewNavigation));
    });
  }
});
