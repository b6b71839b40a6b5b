// Buttons for the symbols that a phone's keyboard lacks.

const SIGN_LABELS = {
  "(": "open bracket",
  ")": "close bracket",
  "+": "plus",
  "−": "minus",
  "/": "over",
  "^": "to the power",
  "²": "squared",
  "√(": "root",
  "exp(": "exp",
};

function createKey(text, input) {
  const key = Practice.button(text, (event) => {
    const { value, selectionStart, selectionEnd } = input;
    const wouldJoinNames =
      /[\p{L}\d]$/u.test(value.slice(0, selectionStart)) && /^\p{L}/u.test(text);
    input.setRangeText(wouldJoinNames ? ` ${text}` : text, selectionStart, selectionEnd, "end");
    input.dispatchEvent(new Event("input"));
    const isPointerEvent = event.detail > 0; // a keyboard user stays in the toolbar
    if (isPointerEvent) input.focus();
  });
  key.addEventListener("mousedown", (event) => event.preventDefault());
  return Object.assign(key, { tabIndex: -1, ariaLabel: SIGN_LABELS[text] ?? null });
}

/** Return a toolbar that types into `input`. It is one tab stop, and arrow keys move within it. */
export function createKeypad(input, symbols, step) {
  const permitted = symbols.filter((_, index) => !step.forbidden.includes(index));
  const texts = [
    ...permitted.map(({ buttonText }) => buttonText),
    ...(permitted.some(({ isFamily }) => isFamily) ? ["∑"] : []),
    ...Object.keys(SIGN_LABELS),
  ];
  const keys = texts.map((text) => createKey(text, input));
  keys[0].tabIndex = 0;
  function moveFocus({ key, target }) {
    const offset = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (offset) keys.at((keys.indexOf(target) + offset) % keys.length).focus();
  }
  const properties = { className: "derive-keys", role: "toolbar", ariaLabel: "Symbols" };
  return Practice.make("div", { ...properties, onkeydown: moveFocus }, ...keys);
}
