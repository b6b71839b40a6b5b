// The whole class in one table, with each student's adjustment, overall comment and custom columns.
import { $, BLANK, acknowledgeConflict, ask, createChange, element, events, renderConflict, save, updateView, whenTyped } from "./store.js";

const editors = new Map(); // by student and field
const findEditor = ({ student, field }) => editors.get(`${student} ${field}`);
const totals = new Map();
const total = ({ total, held_back }) => (held_back === "excused" ? held_back : total === null ? "" : held_back ? `${total} so far` : total);
events.addEventListener("saved", ({ detail }) => {
  totals.get(detail.student)?.replaceChildren(total(detail));
  const editor = findEditor(detail);
  if (editor && updateView(editor.view, detail)) editor.drawField();
});
events.addEventListener("refused", ({ detail }) => findEditor(detail)?.drawField());

function createFieldEditor(row, header, field) {
  const view = row.fields[field];
  const isAdjustment = field === "adjustment";
  const input = element(isAdjustment ? "input" : "textarea", { rows: 1, ariaLabel: `${header} for ${row.name}` });
  if (header === field) input.className = field;
  const conflict = element("div");
  const saveValue = (after, typing = false) => save([createChange(row, field, view, after)], { typing });
  function chooseEntry(entry) {
    acknowledgeConflict(view);
    saveValue(entry);
  }
  function drawField() {
    const text = String(view.entry.points ?? view.entry.text);
    if (!input.dataset.typing && input.value !== text) input.value = text;
    conflict.replaceChildren(renderConflict(view.candidates, chooseEntry));
  }
  editors.set(`${row.student} ${field}`, { view, drawField });
  if (isAdjustment) {
    if (row.lapsed) input.placeholder = `was ${row.lapsed}`;
    whenTyped(input, saveValue);
  } else input.oninput = () => saveValue({ ...BLANK, text: input.value }, true);
  drawField();
  return element("div", {}, input, conflict);
}

export async function showStudents(query, open) {
  const { questions, columns, rows } = await ask("students", query);
  const headings = ["Student", "Status", ...questions, "Adjustment", "Total", "Comment", ...columns.slice(2).map(([header]) => header)];
  const lines = rows.map((row) => {
    const marks = row.points.map(([points, awaits], i) =>
      element("button", {
        className: awaits ? "awaits" : "",
        textContent: `${points ?? ""}${awaits ? "?" : points === null ? "–" : ""}`,
        onclick: () => open(questions[i], row.student),
      }),
    );
    totals.set(row.student, element("span", {}, total(row)));
    const [adjustment, ...textEditors] = columns.map(([header, field]) => createFieldEditor(row, header, field));
    const cells = [row.name, row.status, ...marks, adjustment, totals.get(row.student), ...textEditors];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  const head = element("tr", {}, ...headings.map((text) => element("th", {}, text)));
  $("students").replaceChildren(element("table", {}, head, ...lines));
}
