// One question at a time. HTML from the server is already sanitised; all else is set as text.
import { $, BLANK, acknowledgeConflict, alertWith, allSaved, ask, createChange, element, events, isSaving, refuse } from "./store.js";
import { renderConflict, save, typedPoints, undo, updateView, whenTyped, withdrawRefusal } from "./store.js";
import { showStudents } from "./students.js";

const COMMENT_KEYS = "qwerty";
let question, answer, names = false;
const named = () => (names ? { names: 1 } : {});
const place = () => question.queue.findIndex((item) => item.student === answer?.student);
const paragraphs = (text) => text.split("\n\n").map((part) => part.trim()).filter(Boolean);
const untouched = () => question.queue.filter((item) => item.untouched && item.awaits);

// Actions wait their turn, so that a key pressed early still lands on the answer that it was meant for.
let turn = Promise.resolve();
function act(action) {
  turn = turn.then(action).catch((error) => alertWith(`Is the marking command still running? ${error.message}`));
}

async function openQuestion(name, student) {
  await allSaved();
  question = await ask("question", { question: name });
  for (const part of ["heading", "prompt", "model"]) $(part).innerHTML = question[part];
  $("most").textContent = question.most;
  $("marking").hidden = false;
  $("students").hidden = true;
  const first = question.queue.find((item) => item.awaits) ?? question.queue[0];
  await openAnswer(student ?? first?.student);
}

async function openAnswer(student) {
  await allSaved();
  if (student !== answer?.student) withdrawRefusal();
  const query = { question: question.name, ...named() };
  const shown = (answer = student && (await ask(`answer/${student}`, query)));
  $("who").textContent = answer ? [answer.name, answer.late].filter(Boolean).join(", ") : "";
  history.replaceState(null, "", `#${encodeURIComponent(question.name)}/${student ?? ""}`);
  $("answer").innerHTML = answer?.html ?? "";
  $("left").scrollTop = 0;
  $("solved").replaceChildren();
  $("numbers").replaceChildren(
    ...(answer?.numbers ?? []).map(([label, right, passed]) =>
      element("li", {}, `${label} = ${right}`, passed ? "" : element("span", { className: "unshown" }, " (theirs differs)")),
    ),
  );
  if (place() >= 0) question.queue[place()].awaits = answer.awaits;
  draw();
  setTimeout(async () => {
    const html = shown && shown === answer && (await ask(`model/${student}`, query).catch(() => ""));
    if (html && shown === answer) $("solved").innerHTML = html;
  }, 200);
}

async function nextUnmarked() {
  const hadConflict = answer?.candidates.length > 0 && !isSaving();
  await allSaved();
  if (answer?.unseenBase && !hadConflict) return; // the last key met a conflict, which stays on show
  const from = place() + 1;
  for (const item of [...question.queue.slice(from), ...question.queue.slice(0, from)]) {
    if (!item.awaits) continue;
    await openAnswer(item.student);
    if (answer.awaits) return; // or else it was marked in another tab meanwhile
  }
  await refreshProgress(); // a merge may have added conflicts
  const added = question.queue.find((item) => item.awaits);
  if (added) return openAnswer(added.student);
  if (answer) return openAnswer(null); // so that a key pressed out of habit changes nothing
  const here = question.tabs.findIndex((tab) => tab.name === question.name);
  const other = [...question.tabs.slice(here), ...question.tabs].find((tab) => tab.left);
  if (other) await openQuestion(other.name);
  else if (question.conflicts) await openStudents();
  else draw();
}

async function refreshProgress() {
  const { queue, tabs, conflicts } = await ask("question", { question: question.name });
  Object.assign(question, { queue, tabs, conflicts });
}

function describeRemainingWork() {
  if (question.tabs.some((tab) => tab.left)) return "This question is all marked. Press Enter for the next.";
  if (question.conflicts) return "Markers disagree under Students. Press Enter to choose there.";
  return "Everything is marked. Press Ctrl-C in the terminal, and then export.";
}

function step(by) {
  const item = answer ? question.queue[place() + by] : question.queue.at(by < 0 ? -1 : 0);
  return item && openAnswer(item.student);
}

async function openStudents() {
  await allSaved();
  await showStudents(named(), (name, student) => act(() => openQuestion(name, student)));
  $("marking").hidden = true;
  $("students").hidden = false;
  drawTabs();
}

const reopen = () => ($("students").hidden ? openQuestion(question.name, answer?.student) : openStudents());

function choice(key, html, pressed, action, ...more) {
  const label = element("span", { innerHTML: html });
  const properties = { ariaPressed: String(pressed), onclick: () => act(action) };
  return element("button", properties, key ? element("kbd", {}, key) : "", label, ...more);
}

function drawTabs() {
  const marking = $("students").hidden;
  const tab = (current, action, ...label) => element("button", { ariaCurrent: String(current), onclick: () => act(action) }, ...label);
  $("tabs").replaceChildren(
    ...question.tabs.map(({ name, left }) =>
      tab(marking && name === question.name, () => openQuestion(name), name, element("small", {}, left ? `${left} left` : "✓")),
    ),
    tab(!marking, openStudents, "Students"),
  );
}

function draw() {
  const { queue, rubric, comments, tabs } = question;
  const entry = answer?.entry ?? BLANK;
  const left = queue.filter((item) => item.awaits).length;
  tabs.find((tab) => tab.name === question.name).left = left;
  drawTabs();
  Object.assign($("progress"), { max: queue.length || 1, value: queue.length - left });
  $("place").textContent = place() < 0 ? "" : `${place() + 1} of ${queue.length}`;
  $("stubs").hidden = !untouched().length;
  $("stubs").firstChild.textContent = `In the class, ${untouched().length} left this blank and added no work elsewhere.`;
  $("finished").hidden = left > 0 || Boolean(answer);
  $("finished").textContent = describeRemainingWork();
  const score = answer?.automatic ?? "";
  $("rubric").replaceChildren(
    ...rubric.map((item, i) => choice(i + 1, item.html, entry.items.includes(item.text), () => tick(i), element("b", {}, item.points))),
    rubric.length ? "" : answer?.inDoubt === false ? `The automatic score is ${score}. To overrule it, write a comment, and then give a mark.` : "Press a number to give that many points.",
  );
  $("conflict").replaceChildren(renderConflict(answer?.candidates ?? [], (chosen) => act(() => chooseEntry(chosen))));
  $("history").hidden = !answer?.history.length;
  $("history").lastChild.replaceChildren(...(answer?.history ?? []).map((line) => element("li", {}, line)));
  $("comments").replaceChildren(
    ...comments.map(({ text, html }, i) => choice(COMMENT_KEYS[i]?.toUpperCase(), html, paragraphs(entry.text).includes(text), () => reuse(i))),
  );
  $("points").placeholder = score;
  if (!$("points").dataset.typing && $("points").value !== String(entry.points ?? "")) $("points").value = entry.points ?? "";
  if ($("comment").value !== entry.text) $("comment").value = entry.text;
  preview(entry.text);
}

async function preview(text) {
  const listed = () => paragraphs(text).every((part) => question.comments.some((c) => c.text === part));
  const html = text.includes("$") && !listed() ? await ask("preview", {}, text).catch(() => "") : "";
  if (text === $("comment").value) $("preview").innerHTML = listed() ? "" : html;
}

function change(parts, typing = false) {
  if (!answer) return;
  const withdraws = !answer.inDoubt && parts.points === null && answer.entry.points !== null; // so its reason goes too
  if (withdraws) parts = { ...parts, text: "" };
  const components = [...("points" in parts ? ["mark"] : []), ...("text" in parts ? ["comment"] : [])];
  save([createChange(answer, question.name, answer, { ...answer.entry, ...parts }, components)], { typing });
  draw();
}

function chooseEntry(entry) {
  if (answer) acknowledgeConflict(answer);
  change(entry);
}

function tick(index) {
  const { rubric, most } = question;
  if (!rubric.length) return index < Math.floor(most) && change({ points: index + 1, items: [] });
  if (!answer || !rubric[index]) return;
  const ticked = rubric.filter((item, i) => answer.entry.items.includes(item.text) !== (i === index));
  const points = Math.min(most, Math.round(ticked.reduce((sum, item) => sum + item.points, 0) * 100) / 100);
  change({ points, items: ticked.map((item) => item.text) });
}

function reuse(index) {
  const text = question.comments[index]?.text;
  if (!answer || !text) return;
  const had = paragraphs(answer.entry.text);
  change({ text: (had.includes(text) ? had.filter((part) => part !== text) : [...had, text]).join("\n\n") });
}

async function remember(comment) {
  for (const text of paragraphs(comment)) {
    if (question.comments.some((known) => known.text === text)) continue;
    question.comments.push({ text, html: await ask("preview", {}, text) });
  }
  draw();
}

const ACTIONS = {
  next: nextUnmarked,
  back: () => step(-1),
  on: () => step(1),
  all: () => change({ points: question.most, items: question.rubric.map((item) => item.text) }),
  none: () => change({ points: 0, items: [] }),
  clear: () => change({ points: null, items: [] }),
  async undo() {
    const [first] = (await undo()) ?? [];
    if (!first) return;
    const overall = ["adjustment", "comment"].includes(first.field) || first.field.startsWith("column ");
    await (overall ? openStudents() : openQuestion(first.field, first.student));
  },
  names() {
    $("names").ariaPressed = String((names = !names));
    return reopen();
  },
};
const KEYS = { Enter: "next", ArrowLeft: "back", ArrowRight: "on", a: "all", 0: "none", x: "clear", u: "undo", n: "names" };
for (const [id, action] of Object.entries(ACTIONS)) $(id).onclick = () => act(action);

$("stubs").lastChild.onclick = () =>
  act(async () => {
    const zero = (item) => createChange(item, question.name, { entry: BLANK, base: item.base, candidates: [] }, { ...BLANK, points: 0 }, ["mark"]);
    await save(untouched().map(zero));
    await openQuestion(question.name);
  });
$("comment").oninput = ({ target: { value } }) => act(() => change({ text: value }, true));
$("comment").onchange = ({ target: { value } }) => act(() => remember(value));
const isMark = (points) => points === null || (points >= 0 && points <= question.most);
const refuseMark = (text) => refuse(`“${text}” is not a mark from 0 to ${question.most}, so the mark is unchanged.`);
whenTyped($("points"), (text) => {
  const points = typedPoints(text, question.most);
  act(() => {
    if (!isMark(points)) refuseMark(text);
    else if (points !== answer?.entry.points || answer.candidates.length) change({ points, items: [] });
    draw();
  });
});

// A refused adjustment restores only its own box, since the marker may be typing in the next.
events.addEventListener("refused", ({ detail }) => typeof detail.after !== "string" && act(reopen));
events.addEventListener("saved", ({ detail }) => {
  if (detail.field !== question.name) return;
  const item = question.queue.find((item) => item.student === detail.student);
  if (item) item.awaits = detail.awaits;
  if (answer && updateView(answer, detail)) draw();
});

// After a click, Enter should still mean "next", so the mouse leaves no button focused.
addEventListener("mousedown", (event) => {
  if (!event.target.closest("button, summary")) return;
  event.preventDefault();
  document.activeElement.blur();
});

addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const command = event.ctrlKey || event.metaKey;
  if (target.matches("input, textarea")) {
    const done = key === "Enter" && (command || target.matches("input"));
    if (done && target.id === "points" && !isMark(typedPoints(target.value, question.most))) {
      refuseMark(target.value);
      return target.select(); // outside the box, the correction's digits would tick the rubric
    }
    if (key === "Escape" || done) target.blur();
    if (done && $("students").hidden) act(nextUnmarked);
    return;
  }
  if (command && key === "z") return act(ACTIONS.undo);
  if (command || event.altKey || (key === "Enter" && target.matches("button, a, summary"))) return;
  if (!$("students").hidden && !["u", "n"].includes(key)) return;
  if (key in KEYS) act(ACTIONS[KEYS[key]]);
  else if (/^[1-9]$/.test(key)) act(() => tick(key - 1));
  else if (COMMENT_KEYS.includes(key)) act(() => reuse(COMMENT_KEYS.indexOf(key)));
  else if (key === "c") act(() => $("comment").focus());
  else if (key === "p") act(() => $("points").select());
  else return;
  event.preventDefault();
});

const [name, student] = location.hash.slice(1).split("/");
act(() => openQuestion(decodeURIComponent(name), Number(student) || undefined));
