// Talking to the gradebook: changes are saved in order, retried if need be, and can be undone.
export const $ = (id) => document.getElementById(id);
export const BLANK = { points: null, text: "", items: [] };

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function alertWith(text) {
  const note = element("p", { className: "flag" }, text, element("button", { onclick: () => note.remove() }, "Dismiss"));
  $("alerts").append(note);
  return note;
}

// A refusal stays on show until the next thing is given.
let refusal;
export const withdrawRefusal = () => refusal?.remove();
export function refuse(text) {
  withdrawRefusal();
  refusal = alertWith(text);
}

export class Refusal extends Error {}
class Unavailable extends Error {}

export async function ask(path, query = {}, body = undefined) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, options);
  if (response.status === 400) throw new Refusal(await response.json());
  if (response.status === 503) throw new Unavailable(await response.json());
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// A number, or a percentage of `most`. Null for nothing, and NaN for anything else.
export function typedPoints(text, most) {
  const plain = text.trim().replace(",", ".").replace(/[−–]/, "-");
  const [, number, percent] = plain.match(/^([+-]?(?:\d+\.?\d*|\.\d+)) *(%?)$/) ?? [];
  return plain === "" ? null : percent ? Math.round(number * most) / 100 : Number(number);
}

// Each value of a conflict, with a button that chooses it. The server has sanitised `html`.
export function renderConflict(candidates, choose) {
  if (!candidates.length) return "";
  const options = candidates.flatMap(({ entry, html, by }) => [
    element("button", { onclick: () => choose(entry) }, "Use ", element("span", { innerHTML: html })),
    element("small", {}, by),
  ]);
  return element("p", { className: "flag conflict" }, "Two markers disagree. ", ...options);
}

const ALL_COMPONENTS = ["mark", "comment"];
const createRevision = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// Return a change to a field, and advance its `view` ({entry, base, candidates}) past that change.
// `after` is an entry, or text for the server to parse.
export function createChange({ student, submission }, field, view, after, components = ALL_COMPONENTS) {
  const revision = createRevision();
  const before = view.candidates.length && !view.unseenBase ? view.candidates.map(({ entry }) => entry) : [view.entry];
  const change = { student, submission, field, revision, base: view.base, components, before, after };
  view.base = [...view.base, revision];
  view.lastRevision = revision;
  if (typeof after !== "string") view.entry = after;
  return change;
}

// Update `view` from the server's `result`. A conflict with a value that the marker had not seen
// stays out of `view.base`, so that only `acknowledgeConflict` lets a change resolve it.
export function updateView(view, result) {
  if (result.revision !== view.lastRevision) return false; // a later change is on its way
  const isUnseen = result.candidates.length > 0 && result.base.some((revision) => !view.base.includes(revision));
  const { candidates, awaits, history, base, entry, saved } = result;
  Object.assign(view, { candidates, awaits, history }, isUnseen ? { entry: saved, unseenBase: base } : { entry, base, unseenBase: null });
  return true;
}

export function acknowledgeConflict(view) {
  view.base = [...view.base, ...(view.unseenBase ?? [])];
  view.unseenBase = null;
}

const UNDO_KEY = `${location.pathname}undo`;
const undoable = JSON.parse(sessionStorage.getItem(UNDO_KEY)) ?? []; // it outlasts a reload
function keepUndo() {
  $("undo").disabled = !undoable.length;
  sessionStorage.setItem(UNDO_KEY, JSON.stringify(undoable.slice(-200)));
}
keepUndo();

let line = Promise.resolve();
let unsaved = 0;
export const events = new EventTarget(); // "saved" for each change, and "refused"
export const isSaving = () => unsaved > 0;
export const allSaved = () => line;
addEventListener("beforeunload", (event) => (unsaved || document.activeElement.dataset.typing) && event.preventDefault());

// A number is taken only once it is whole: on the way to 25 comes 2, and on the way to -10% comes -10.
export function whenTyped(input, take) {
  input.oninput = () => (input.dataset.typing = "yes");
  input.onblur = () => {
    if (!input.dataset.typing) return;
    delete input.dataset.typing;
    take(input.value);
  };
}

// Save `changes` from `createChange`. Typing one comment is one step of undo.
export function save(changes, { undoes = false, typing = false } = {}) {
  withdrawRefusal();
  const step = { changes, typing };
  const last = undoable.at(-1);
  const same = (key) => last.changes[0][key] === changes[0][key];
  if (typing && last?.typing && same("student") && same("field")) {
    last.changes = [{ ...changes[0], before: last.changes[0].before, base: last.changes[0].base }];
  } else if (!undoes) undoable.push(step);
  keepUndo();
  unsaved += 1;
  $("saved").textContent = "Saving…";
  line = line.then(() => send(changes, step));
  return line;
}

// Return the change that restores what `change` replaced. It replaces only this tab's own value.
function invertChange(change) {
  const revision = createRevision();
  for (const earlier of undoable.flatMap((step) => step.changes)) {
    if (change.base.includes(earlier.revision)) (earlier.restoredBy ??= []).push(revision);
  }
  const [after, ...reopens] = change.before;
  const components = reopens.length && change.components.includes("mark") ? ALL_COMPONENTS : change.components;
  return { ...change, revision, base: [change.revision, ...(change.restoredBy ?? [])], components, after, reopens };
}

export async function undo() {
  await line;
  const changes = undoable.pop()?.changes.map(invertChange);
  keepUndo();
  if (changes?.length) await save(changes, { undoes: true });
  return changes;
}

async function send(changes, step) {
  let results, warning;
  while (!results) {
    try {
      results = await ask("changes", {}, changes);
    } catch (error) {
      if (error instanceof Refusal) {
        refuse(`Not saved: ${error.message}.`);
        results = [];
      } else {
        const why = error instanceof Unavailable ? error.message : "the marking command does not answer. Start it again";
        warning ??= alertWith(`Not saved yet: ${why}. Keep this tab open.`);
        await new Promise((resume) => setTimeout(resume, 1000));
      }
    }
  }
  warning?.remove();
  unsaved -= 1;
  if (!unsaved) $("saved").textContent = "Saved";
  if (!results.length && undoable.includes(step)) undoable.splice(undoable.indexOf(step), 1);
  keepUndo();
  results.forEach((result, i) => {
    if (result.replaced) alertWith("That work has just been replaced by a resubmission, which is not marked yet.");
    events.dispatchEvent(new CustomEvent("saved", { detail: { ...changes[i], ...result } }));
  });
  if (!results.length || results.some((result) => result.replaced)) events.dispatchEvent(new CustomEvent("refused", { detail: changes[0] }));
}
