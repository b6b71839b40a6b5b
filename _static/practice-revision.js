// Mixed revision: a set of a chosen length, and then what to study. It keeps its own record, apart
// from the chapters' practice.
window.Practice ??= { kinds: {} };
Practice.revision = (root, questions) => {
  const { make, button, link, shuffled, saved, draw, moveOn, focusOn } = Practice;
  const named = Object.fromEntries(questions.map((question) => [question.name, question]));
  const chapters = [...new Set(questions.map((question) => question.chapter))];
  const card = make("div", { className: "practice-card" });
  const bar = make("div", { className: "practice-bar" });

  // The set is `names`, of which `place` are behind us. A question's own record has how often it was
  // `asked`, whether it is `owed` from an earlier miss, and the `result` of its latest asking.
  const set = saved("revision");
  const record = (name) => saved(`revision: ${name}`);
  const names = () => (set.get().names ?? []).filter((name) => name in named);
  const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

  function choose({ last, length }) {
    const rank = ({ name }) => (record(name).get().owed ? -1 : (record(name).get().asked ?? 0));
    const chosen = shuffled(questions.filter(({ chapter }) => chapter <= last)).sort((a, b) => rank(a) - rank(b)).slice(0, length);
    for (const { name } of chosen) {
      moveOn(record(name));
      record(name).set({ result: {} });
    }
    return chosen.map(({ name }) => name);
  }

  function start() {
    const menu = (values, words, value) =>
      make("select", { onchange: keep }, ...values.map((each) => make("option", { value: each, selected: each == value }, words(each))));
    const last = menu(chapters, (c) => `chapter ${c}`, chapters.includes(+set.get().last) ? set.get().last : chapters.at(-1));
    const length = menu([3, 5, 8, 12, 20], (n) => count(n, "question"), set.get().length ?? 5);
    const note = make("p", { role: "status" });
    function keep() {
      set.set({ last: +last.value, length: +length.value });
      const inRange = questions.filter(({ chapter }) => chapter <= last.value);
      const owed = inRange.filter(({ name }) => record(name).get().owed).length;
      note.textContent = [
        inRange.length < length.value ? `There are only ${count(inRange.length, "question")} that far.` : "",
        owed ? `You have ${count(owed, "missed question")} to try again, and will get ${owed === 1 ? "it" : "those"} first.` : "",
      ].join(" ");
    }
    const forget = button("Forget my revision", () => {
      for (const { name } of questions) record(name).set({ asked: 0, owed: false });
      show();
    });
    forget.hidden = !questions.some(({ name }) => record(name).get().asked);
    const begin = button("Start", () => show({ names: choose(set.get()), place: 0 }), "practice-main");
    const choices = make("div", { className: "practice-bar" }, make("label", {}, "Up to ", last), make("label", {}, "A set of ", length));
    card.replaceChildren(choices, note, make("div", { className: "practice-bar" }, begin, forget));
    keep();
  }

  function ask(question, place) {
    const state = record(question.name);
    function report({ right, helped, hints = [], misread }) {
      const before = state.get().result ?? {};
      const result = { ...before, right: right || before.right, helped: helped || before.helped, misread: misread ?? before.misread };
      if (!right && !before.right && !helped && !misread) Object.assign(result, { wrong: true, hints: [...(before.hints ?? []), ...hints] });
      state.set({ result, owed: isMissed(result) });
    }
    const isLast = place + 1 === names().length;
    const next = button(isLast ? "Finish" : "Next question", () => {
      for (const form of card.querySelectorAll("form")) { // an answer that was typed, and never checked
        if (form.querySelector("input:not([type=radio])")?.value && !form.querySelector("[role=status]")?.textContent) form.requestSubmit();
      }
      state.set({ asked: (state.get().asked ?? 0) + 1, owed: isMissed(state.get().result) });
      show({ place: place + 1 });
    });
    draw(card, question, state, report, next);
    bar.replaceChildren(button("Start again", () => show({ names: [] })), make("span", {}, `Question ${place + 1} of ${names().length}`));
  }

  const isMissed = ({ right, helped, wrong, misread } = {}) => Boolean(!right || helped || wrong || misread);

  // Whether `work`, or any part nested in it, has non-blank `typed` text.
  const hasTypedText = (work) =>
    work instanceof Object && (Boolean(work.typed?.trim()) || Object.values(work).some(hasTypedText));

  // Explain why `question` has no verdict, from its stored `work`.
  function describeUnmarked(question, { at, work }) {
    if (!hasTypedText(work)) return "You passed over it.";
    return Practice.kinds[question.kind].describeUnfinished?.(question, at, work) ?? "You started it, but did not finish it.";
  }

  function toStudy(name) {
    const { kind, reread } = named[name];
    const about = Practice.kinds[kind].about(named[name], record(name).get().at);
    const { right, helped, wrong, misread, hints = [] } = record(name).get().result ?? {};
    const words = [...new Set(hints.map(([hint]) => `Your answer was what you get ${hint}.`))];
    if (wrong && !hints.length) words.push("Your answer was not right.");
    if (helped) words.push("You looked at the working.");
    if (misread) words.push(`On what it means: ${misread.replace(/[^.]$/, "$&.")}`);
    if (!(right || helped || wrong)) words.push(describeUnmarked(named[name], record(name).get()));
    const sections = new Map([...hints.filter((hint) => hint[2]).map(([, ...place]) => place), reread]);
    const links = [...sections].flatMap(([section, address], i) => [i ? "; " : "Reread ", link(section, address)]);
    return make("li", {}, make("p", {}, about), make("p", { className: "practice-reply" }, words.join(" ")), make("p", {}, ...links, "."));
  }

  function summarise() {
    const missed = names().filter((name) => isMissed(record(name).get().result));
    const score = `You got ${names().length - missed.length} of ${names().length} right at the first try.`;
    const advice = missed.length ? " These will come first in your next set:" : "";
    const again = button("Start a new set", () => show({ names: [] }), "practice-main");
    const list = make("ol", { className: "practice-summary" }, ...missed.map(toStudy));
    card.replaceChildren(make("p", {}, score + advice), list, make("div", { className: "practice-bar" }, again));
  }

  function show(change, focus = true) {
    set.set(change);
    bar.replaceChildren();
    delete card.dataset.question;
    const { place = 0 } = set.get();
    if (!names().length) start();
    else if (place < names().length) ask(named[names()[place]], place);
    else summarise();
    if (focus) focusOn(card);
  }

  root.prepend(bar, card);
  let seen; // another tab may move the set on
  const where = () => JSON.stringify([names(), set.get().place]);
  addEventListener("blur", () => (seen = where()));
  addEventListener("focus", () => seen && seen !== where() && show({}, false));
  show({}, false);
};
