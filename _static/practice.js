// A chapter's practice questions, and what every kind of question shares. The build supplies all the
// answers: see coursetools/practice. The practice-*.js files add to `Practice`, in any order.
//
// A kind of question is a function in `Practice.kinds`, chosen by the `kind` in the question's data:
//   Practice.kinds.name = ({ question, at, state, report }) => [elements]
// - `at` counts the times that the reader has moved on from it, and chooses its variant, if it has any.
// - `state.get()` and `state.set(change)` keep what was typed. The card must redraw itself from that.
//   Text is stored under the key `typed`, at any depth: revision uses it to detect a started question.
// - `report({ right, helped, hints })` tells of each attempt, as it is made and not when redrawn.
//   `right` is true once the whole question is done; `helped` is true if an answer was shown; neither
//   means a wrong try. Each hint is [words, section, address], where the last two may be missing.
// The function's own `about(question, at)` gives a line of text, for revision's summary, and its `tab`
// follows the number on a chapter's button. Every question's data has `name`, `chapter`, and `reread`: a section and its address.
// The optional `describeUnfinished(question, at, work)` tells revision why typed text got no verdict.
window.Practice ??= { kinds: {} };
(() => {
  const STORE = "bayesian-normal-model:practice";

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }
  const button = (text, onclick, className = "") => make("button", { type: "button", onclick, className }, text);
  const status = () => make("p", { className: "practice-reply", role: "status" });
  const link = (text, href) => make("a", { href }, text);
  const shuffled = (items) =>
    items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

  // `right` is null for a reply that is a request, and no verdict.
  function say(place, right, ...words) {
    place.dataset.right = right;
    place.replaceChildren({ true: "✓ ", false: "✗ ", null: "" }[right], ...words);
  }

  // One entry of what this browser keeps. It is read afresh each time, as another tab may have written.
  let unsaved = {};
  function saved(name) {
    function all() {
      try {
        return { ...JSON.parse(localStorage.getItem(STORE)), ...unsaved };
      } catch {
        return unsaved;
      }
    }
    const get = () => ({ ...all()[name] });
    function set(change) {
      const entry = { ...get(), ...change };
      try {
        localStorage.setItem(STORE, JSON.stringify({ ...all(), [name]: entry }));
        delete unsaved[name];
      } catch {
        unsaved[name] = entry; // storage is off or full, so it lasts as long as the page
      }
    }
    return { get, set };
  }
  const within = (state, part) => ({
    get: () => ({ ...state.get()[part] }),
    set: (change) => state.set({ [part]: { ...state.get()[part], ...change } }),
  });

  // Fill `card` with a question. `state` holds its `at`, and the `work` typed into it.
  function draw(card, question, state, report, ...actions) {
    if (state.get().at === undefined) state.set({ at: Math.floor(Math.random() * 1e6) });
    const parts = Practice.kinds[question.kind]({ question, at: state.get().at, state: within(state, "work"), report });
    card.dataset.question = question.name;
    card.replaceChildren(...parts, make("div", { className: "practice-bar" }, ...actions));
  }
  const moveOn = (state) => state.set({ at: (state.get().at ?? Math.floor(Math.random() * 1e6)) + 1, work: {} });
  function focusOn(card) {
    card.firstElementChild.tabIndex = -1;
    card.firstElementChild.focus();
  }

  function inAChapter(root, questions) {
    const card = make("div", { className: "practice-card" });
    const tabs = questions.map((question) => button("", () => show(question)));
    const tally = make("span", {});
    const page = saved(`chapter ${questions[0].chapter}`);
    const isSolved = (question) => saved(question.name).get().solved === true;

    function updateBar() {
      questions.forEach((question, i) => {
        const name = `${i + 1}${Practice.kinds[question.kind].tab ?? ""}`;
        tabs[i].textContent = `${name}${isSolved(question) ? " ✓" : ""}`;
        tabs[i].ariaLabel = `Question ${name}${isSolved(question) ? ", solved" : ""}`;
        tabs[i].ariaPressed = question.name === card.dataset.question;
      });
      tally.textContent = `${questions.filter(isSolved).length} of ${questions.length} solved`;
    }

    function show(question, focus = true) {
      const state = saved(question.name);
      function report({ right, helped }) {
        if (helped) state.set({ revealed: state.get().at });
        else if (right && state.get().revealed !== state.get().at) state.set({ solved: true });
        updateBar();
      }
      const again = button(question.variants ? "New numbers" : "Start it again", () => (moveOn(state), show(question)));
      const next = button("Next question", () => show(questions[(questions.indexOf(question) + 1) % questions.length]));
      page.set({ showing: question.name });
      draw(card, question, state, report, again, next);
      updateBar();
      if (focus) focusOn(card);
    }

    root.prepend(make("div", { className: "practice-bar" }, ...tabs, tally), card);
    const showing = questions.find(({ name }) => name === page.get().showing);
    show(showing ?? questions.find((question) => !isSolved(question)) ?? questions[0], false);
  }

  function unpack(packed) {
    const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
    return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  Object.assign(Practice, { make, button, status, link, shuffled, say, saved, within, draw, moveOn, focusOn });
  addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll("div.practice, div.answer-box").forEach(async (root) => {
      const data = await unpack(root.dataset.packed);
      root.insertAdjacentHTML("beforeend", data.glyphs ?? ""); // for the formulas that the build typeset
      if (!data.questions) Practice.answerBox(root, data);
      else (data.mixed ? Practice.revision : inAChapter)(root, data.questions);
    });
  });
})();
