// The card of a "Derive it yourself" question. _static/practice.js defines `Practice`.
// `innerHTML` is given only what the build typeset, and never typed text.

import { catchInputError } from "./errors.js";
import { judgeLine, MAX_LINE_LENGTH } from "./judge.js";
import { createKeypad } from "./keypad.js";
import { normalizeText } from "./normalizer.js";
import { listReadings } from "./readings.js";
import { fitFormulas, renderFormula } from "./renderer.js";
import { splitSides } from "./sides.js";

const PREVIEW_PARSE_COUNT = 100; // the preview is redrawn at each keystroke

function renderPreview(line, chosenTree, question, step) {
  if (!line.trim()) return ["Type as you write: 2n, (x - y)^2, mu_0 or TeX."];
  function renderLikeliestReading() {
    const answerText = splitSides(line, question, step).at(-1);
    const [reading] = listReadings(answerText, question, step, PREVIEW_PARSE_COUNT).readings;
    return ["Read as ", renderFormula(chosenTree ?? reading.tree, question.symbols)];
  }
  return catchInputError(renderLikeliestReading, (error) => [error.message]);
}

function createStepForm({ question, step, stepNumber, state, onFinish, report }) {
  const { make, button, status, say, link } = Practice;
  const { symbols } = question;
  const input = make("input", {
    value: state.get().typed ?? "",
    maxLength: MAX_LINE_LENGTH,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    ariaLabel: `The right side of step ${stepNumber}`,
  });
  const preview = make("div", {
    className: "derive-preview",
    id: `derive-preview-${question.name}`,
    tabIndex: 0,
    role: "group",
    ariaLabel: "How it is read",
  });
  input.setAttribute("autocorrect", "off");
  input.setAttribute("aria-describedby", preview.id);
  const reply = status();
  const offerList = make("div", { className: "practice-bar derive-offer" });
  new ResizeObserver(() => requestAnimationFrame(() => fitFormulas(offerList))).observe(offerList);

  function updatePreview() {
    preview.replaceChildren(...renderPreview(input.value, state.get().chosenTree, question, step));
  }

  function createOfferButton(tree) {
    return button(renderFormula(tree, symbols), () => {
      input.focus();
      submitLine(tree);
    });
  }

  function showVerdict() {
    const verdict = judgeLine(input.value, question, step, state.get().chosenTree);
    const parts = verdict.message.map((part) => (part.kind ? renderFormula(part, symbols) : part));
    const [, sectionTitle, url] = verdict.hints?.[0] ?? [];
    say(reply, verdict.right, ...parts, ...(url ? [" See ", link(sectionTitle, url), "."] : []));
    offerList.replaceChildren(...(verdict.offers ?? []).map(createOfferButton));
    fitFormulas(offerList);
    return verdict;
  }

  function submitLine(chosenTree) {
    state.set({ typed: input.value, checked: true, chosenTree });
    updatePreview();
    const { right, hints } = showVerdict();
    if (right) onFinish("right");
    else if (right === false) report({ right, hints });
  }

  input.addEventListener("input", () => {
    state.set({ typed: input.value, checked: false, chosenTree: null });
    reply.replaceChildren();
    offerList.replaceChildren();
    updatePreview();
  });
  updatePreview();
  if (state.get().checked) showVerdict();

  const form = make(
    "form",
    { className: "derive-step" },
    make("div", { className: "derive-line" }, make("span", { innerHTML: step.prompt }), input),
    preview,
    createKeypad(input, symbols, step),
    make(
      "div",
      { className: "practice-bar" },
      make("button", { className: "practice-main" }, "Check"),
      button("Show this step", () => onFinish("shown")),
    ),
    reply,
    offerList,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submitLine(state.get().chosenTree);
  });
  return form;
}

/** `outcome` is "right" or "shown". */
function createStepResult(step, outcome) {
  const { make, say, status } = Practice;
  const verdict = Object.assign(status(), { role: null });
  const reason = make("span", { innerHTML: step.why });
  if (outcome === "right") say(verdict, true, "Right. ", reason);
  else say(verdict, null, "Shown. ", reason);
  const line = make("div", { className: "derive-line", innerHTML: step.prompt + step.answer });
  return make("div", { className: "derive-result", tabIndex: -1 }, line, verdict);
}

function createCard({ question, state, report }) {
  const { make, within } = Practice;
  const list = make("ol", { className: "derive-steps" });
  const getStepState = (index) => within(state, `step ${index}`);
  const findOpenIndex = () => question.steps.findIndex((_, i) => !getStepState(i).get().done);

  function createStepItem(step, index) {
    const stepState = getStepState(index);
    const { done } = stepState.get();
    const onFinish = (outcome) => finishStep(index, outcome);
    const body = done
      ? createStepResult(step, done)
      : createStepForm({
          question,
          step,
          stepNumber: index + 1,
          state: stepState,
          onFinish,
          report,
        });
    return make("li", {}, make("p", { innerHTML: step.ask }), body);
  }

  function renderSteps() {
    const visibleCount = findOpenIndex() + 1 || question.steps.length;
    list.replaceChildren(...question.steps.slice(0, visibleCount).map(createStepItem));
  }

  function finishStep(index, outcome) {
    getStepState(index).set({ done: outcome });
    if (outcome === "shown") report({ helped: true });
    else if (findOpenIndex() < 0) report({ right: true, hints: [] });
    renderSteps();
    // A screen reader then speaks the verdict, and Tab leads to the next step.
    list.children[index].lastChild.focus();
  }

  renderSteps();
  const title = make("strong", {}, `Derive it yourself: ${question.title}`);
  const heading = make("p", {}, title, ` (${question.steps.length} steps)`);
  return [heading, make("p", { innerHTML: question.text }), list];
}

globalThis.Practice ??= { kinds: {} };
Practice.kinds.derivation = Object.assign(createCard, {
  tab: " Derive",
  about: ({ title }) => `Derive it yourself: ${title}.`,
});
Practice.algebra = { judgeLine, listReadings, normalizeText }; // for Judge, in __init__.py
