// Questions and answer boxes that take a number. The number is only looked up: the ranges, in order,
// come from the judge in bayeslib/feedback/judge.py.
window.Practice ??= { kinds: {} };
(() => {
  const FINDINGS = ["right", "rough", "mistake", "near"]; // of two readings, the kinder is taken

  // Zeros at the end count: 26.5 may be 26.48 rounded, but 26.50 is not.
  function figuresWithZeros(typed) {
    const [, digits] = typed.match(/^\D*(\d*(?:\.|,(?!\d{3}\b))\d*0)\D*$/) ?? [];
    return digits?.replace(/\D/g, "").replace(/^0+/, "").length;
  }
  const lastPlace = (x, figures) => (figures ? 10 ** (Math.floor(Math.log10(Math.abs(x))) + 1 - figures) : Infinity);
  const asRead = (x, figures) => (figures ? x.toPrecision(Math.min(figures, 15)) : +x.toPrecision(7));

  function lookUp(x, step, ranges, replies) {
    const isAt = (value) => Math.abs(x - value) <= 1e-12 * Math.abs(value);
    const holds = ([, centre, reach, ...roundings]) =>
      Math.abs(x - centre) <= reach || isAt(centre) || (roundings.some(isAt) && Math.abs(x - centre) <= 0.501 * step);
    return replies[ranges.find(holds)?.[0]] ?? [];
  }

  function judge(typed, ranges, { replies, percent }) {
    const numbers = Practice.readings(typed, percent);
    if (!numbers.length) return { right: null, words: ["Type one number, such as 0.25, 1/4 or 2.5e-1."] };
    const figures = figuresWithZeros(typed);
    const found = numbers.map((x) => lookUp(x, lastPlace(x, figures), ranges, replies));
    const [finding, ...hints] = FINDINGS.map((name) => found.find(([each]) => each === name)).find(Boolean) ?? [];
    const isWhole = ranges[0][2] === 0;
    const words = {
      right: ["Right."],
      rough: [`If you rounded that, it has too few figures to check: give ${isWhole ? "every digit" : "four"}. If you did not, look again.`],
      mistake: hints.flatMap(([hint, section, address], i) => [
        `${i ? " You also get it" : "This is what you get"} ${hint}.`,
        ...(address ? [" See ", Practice.link(section, address), "."] : []),
      ]),
      near: [isWhole ? "Very near, but this one comes out as a whole number. Do not round on the way." : "Very near. Give four significant figures, and do not round on the way."],
    }[finding] ?? [`${[...new Set(numbers.map((x) => asRead(x, figures)))].join(" or ")} is not right, and not a mistake that we recognise.`];
    return { right: finding === "rough" ? null : finding === "right", words, hints, finding };
  }

  // Whether the judge rejects the right answer rounded to three significant figures. A final 5 is
  // rounded both up and down. An answer with radius 0 is an integer, which must be exact.
  function requiresFourFigures(ranges, data) {
    const [, answer, radius] = ranges[0];
    const roundings = [1 - 1e-9, 1 + 1e-9].map((factor) => (answer * factor).toPrecision(3));
    return radius > 0 && roundings.some((rounding) => !judge(rounding, ranges, data).right);
  }

  function answerForm(label, ranges, data, state, onVerdict) {
    const { make, status, say } = Practice;
    const { typed = "", checked } = state.get();
    const input = make("input", { value: typed, autocomplete: "off", spellcheck: false, maxLength: 80, placeholder: "exact, or 4 figures" });
    const reply = status();
    function check() {
      const verdict = judge(input.value, ranges, data);
      say(reply, verdict.right, ...verdict.words);
      return verdict;
    }
    function onsubmit(event) {
      event.preventDefault();
      state.set({ typed: input.value, checked: true });
      const verdict = check();
      if (verdict.right !== null) onVerdict?.(verdict);
    }
    input.oninput = () => {
      state.set({ typed: input.value, checked: false });
      reply.replaceChildren();
    };
    if (checked) check();
    const field = make("label", {}, make("span", { className: "practice-label" }, label), input);
    if (requiresFourFigures(ranges, data)) {
      input.before(make("span", { className: "practice-precision" }, " Give at least four significant figures."));
    }
    return make("form", { onsubmit }, field, make("button", {}, "Check"), reply);
  }

  function meaningForm(question, fill, state, report) {
    const { make, status, say, shuffled } = Practice;
    const reply = status();
    if (state.get().order?.length !== question.options.length) state.set({ order: shuffled([...question.options.keys()]), chosen: null, checked: false });
    const options = state.get().order.map((value) => {
      const radio = make("input", { type: "radio", name: "meaning", required: true, value, checked: value === state.get().chosen });
      return make("label", {}, radio, fill(question.options[value][0]));
    });
    const check = ({ chosen }) => say(reply, chosen === 0, fill(question.options[chosen][1]));
    function onsubmit(event) {
      event.preventDefault();
      state.set({ checked: true });
      check(state.get());
      if (state.get().chosen !== 0) report({ hints: [], misread: fill(`${question.meaning} ${question.options[0][0]}`) });
    }
    function onchange({ target }) {
      state.set({ chosen: Number(target.value), checked: false });
      reply.replaceChildren();
    }
    if (state.get().checked) check(state.get());
    const choices = make("fieldset", {}, make("legend", {}, fill(question.meaning)), ...options);
    return make("form", { onsubmit, onchange }, choices, make("button", {}, "Check"), reply);
  }

  function variant(question, at) {
    const [values, ranges] = question.variants[at % question.variants.length];
    return { ranges, fill: (text) => text.replace(/\{(\w+)\}/g, (_, name) => values[question.blanks.indexOf(name)]) };
  }

  Practice.kinds.number = ({ question, at, state, report }) => {
    const { make, button, within } = Practice;
    const { ranges, fill } = variant(question, at);
    const text = make("p", {}, fill(question.text).replaceAll(" = ", "\u00a0=\u00a0"));
    const working = make("ol", { tabIndex: -1 }, ...question.working.map((line) => make("li", {}, fill(line))));
    const meaning = meaningForm(question, fill, within(state, "meaning"), report);
    const form = answerForm(question.label, ranges, question, within(state, "number"), ({ right, hints }) => {
      update({ solved: right || state.get().solved });
      report({ right, hints });
    });
    const reveal = button("Show the working", () => {
      update({ shown: true });
      if (!state.get().solved) report({ helped: true });
      working.focus();
    }, "practice-reveal");
    function update(change) {
      if (change) state.set(change);
      const { solved, shown } = state.get();
      [working.hidden, reveal.hidden] = [!shown, Boolean(shown)];
      meaning.hidden = !(question.meaning && (solved || shown));
    }
    update();
    return [text, form, reveal, working, meaning];
  };

  Practice.kinds.number.about = (question, at) => `${variant(question, at).fill(question.text)} ${question.label.replace(/\??$/, "?")}`;

  Practice.kinds.number.describeUnfinished = (question, at, work) => {
    const { typed } = work.number;
    const { finding } = judge(typed, variant(question, at).ranges, question);
    return finding === "rough" ? `Your answer, ${typed}, had too few figures to check.` : "We could not read your answer as a number.";
  };

  Practice.answerBox = (root, data) => {
    const place = root.closest("[id]").id;
    const form = ([label, ranges]) => answerForm(label, ranges, data, Practice.saved(`${place}: ${label}`));
    root.append(...data.fields.map(form));
  };
})();
