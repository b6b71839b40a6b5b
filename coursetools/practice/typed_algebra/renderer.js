// Renders a syntax tree as MathML, node by node, so typed text is never parsed as HTML.

const PRECEDENCE = {
  "+": 1,
  "-": 1,
  negative: 1,
  sum: 2,
  prod: 2,
  "*": 2,
  "/": 3,
  "^": 3,
  transpose: 3,
};
const ATOM_PRECEDENCE = 4;

function createMathElement(tag, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

function createOperator(text) {
  const element = createMathElement("mo", text);
  if (/[()|]/.test(text)) element.setAttribute("stretchy", "false");
  return element;
}

function createRow(items) {
  const elements = items.map((item) => (typeof item === "string" ? createOperator(item) : item));
  return createMathElement("mrow", ...elements);
}

function startsWithNumber({ kind, operands }) {
  return kind === "number" || (["*", "^"].includes(kind) && startsWithNumber(operands[0]));
}

/** Return a flat list of elements and operators (as strings). A line can break between any two. */
function renderItems(tree, symbols, minPrecedence = 0) {
  const { kind, operands } = tree;
  const [a, b] = operands;
  const render = (operand, precedence) => renderItems(operand, symbols, precedence);
  const renderRow = (operand, precedence) => createRow(render(operand, precedence));
  if ((PRECEDENCE[kind] ?? ATOM_PRECEDENCE) < minPrecedence) return ["(", ...render(tree), ")"];
  switch (kind) {
    case "symbol": {
      const { base, subscript } = symbols[tree.index];
      const letter = createMathElement("mi", base);
      if (!subscript) return [letter];
      const index = createMathElement(/^\d+$/.test(subscript) ? "mn" : "mi", subscript);
      return [createMathElement("msub", letter, index)];
    }
    case "number":
      return [createMathElement("mn", tree.text)];
    case "constant":
      return [createMathElement("mi", tree.text)];
    case "+":
    case "-":
      return [...render(a), kind === "+" ? "+" : "−", ...render(b, 2)];
    case "negative":
      return [createRow(["−"]), ...render(a, 2)];
    case "*": {
      const endsWithAggregate = /^(?:sum|prod)$/.test((a.kind === "*" ? a.operands[1] : a).kind);
      const sign = startsWithNumber(b) ? "·" : "\u2062";
      return [...render(a, endsWithAggregate ? 3 : 2), sign, ...render(b, 2)];
    }
    case "/":
      return [createMathElement("mfrac", renderRow(a), renderRow(b))];
    case "^":
      return [createMathElement("msup", renderRow(a, ATOM_PRECEDENCE), renderRow(b))];
    case "transpose":
      return [createMathElement("msup", renderRow(a, ATOM_PRECEDENCE), createOperator("⊤"))];
    case "sqrt":
      return [createMathElement("msqrt", renderRow(a))];
    case "magnitude":
      return ["|", ...render(a), "|"];
    case "factorial":
      return [...render(a, ATOM_PRECEDENCE), "!"];
    case "sum":
    case "prod":
      return [kind === "sum" ? "∑" : "∏", ...render(a, 2)];
    default: {
      const name = createMathElement("mi", kind === "Gamma" ? "Γ" : kind);
      return [name, "(", ...render(a), ...(b ? [",", ...render(b)] : []), ")"];
    }
  }
}

function describeElement({ localName, children, textContent }) {
  const parts = [...children].map(describeElement);
  const [a, b] = parts;
  if (localName === "mfrac") return `(${a}) over (${b})`;
  if (localName === "msup") return `${a} to the (${b})`;
  if (localName === "msqrt") return `root (${a})`;
  return parts.length ? parts.join(" ") : textContent;
}

/**
 * Return an element that shows `tree`. Browsers do not break a line inside `math`, so it has one
 * for each term and factor. It is a labelled image, because a button's name cannot be MathML.
 */
export function renderFormula(tree, symbols) {
  const segments = [[]];
  for (const item of renderItems(tree, symbols)) {
    segments.at(-1).push(item);
    // The empty row makes the operator infix, which keeps its spacing.
    if (["+", "−", "·", "\u2062"].includes(item)) {
      segments.at(-1).push(createRow([]));
      segments.push([]);
    }
  }
  const formula = document.createElement("span");
  formula.append(...segments.map((items) => createMathElement("math", createRow(items))));
  const ariaLabel = describeElement(formula);
  return Object.assign(formula, { className: "derive-reading", role: "img", ariaLabel });
}

/** Reduce the font size of each formula in `container` until its widest segment fits. */
export function fitFormulas(container) {
  for (const formula of container.querySelectorAll(".derive-reading")) {
    formula.style.fontSize = "";
    const widths = [...formula.children].map((segment) => segment.getBoundingClientRect().width);
    const scale = formula.clientWidth / Math.max(...widths);
    if (scale < 0.99) formula.style.fontSize = `${Math.floor(scale * 97)}%`;
  }
}
