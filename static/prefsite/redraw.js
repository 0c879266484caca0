// An action is answered with the whole page. The open page is brought into line with it, element by element, so that
// nothing goes stale, while the focus and whatever the person has typed elsewhere stay as they are.
//
//   data-stays    a form that was opened in place stays until it is sent or cancelled itself
//   data-grows    new children are added to the old
//   data-empties  a box is emptied as it is sent, to be ready for the next message

const FIELDS = "input:not([type=hidden], [type=file]), textarea, select";
const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const valueOf = (field) => (isBox(field) ? field.checked : field.value);
const isPage = (xhr) => /^\s*<!doctype/i.test(xhr.responseText);

function drawnValue(field) {
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  return isBox(field) ? field.defaultChecked : field.defaultValue;
}

function copyAttributes(old, fresh) {
  const isUnfolded = old.matches("details[open]");
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (isUnfolded) old.open = true;
}

function morph(old, fresh, action) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.data = fresh.data);
  if (old.hasAttribute("data-stays") && !old.contains(action.source)) return;
  if (old.hasAttribute("data-grows")) return old.append(...fresh.childNodes);
  if (old.tagName !== fresh.tagName) return old.replaceWith(fresh);
  const isField = old.matches(FIELDS);
  const [held, drawn] = isField ? [valueOf(old), valueOf(fresh)] : [];
  const isUnsent = isField && held !== (action.sent.has(old) ? action.sent.get(old) : drawnValue(old));
  copyAttributes(old, fresh);
  morphChildren(old, fresh, action);
  if (isField && valueOf(old) !== (isUnsent ? held : drawn)) old[isBox(old) ? "checked" : "value"] = isUnsent ? held : drawn;
}

// Those with an id are matched by it, and the others in their order. What stays is not moved, or it would lose the focus.
function morphChildren(old, fresh, action) {
  const left = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((wanted) => {
    const at = left.findIndex((node) => (wanted.id ? node.id === wanted.id : !node.id && node.nodeName === wanted.nodeName));
    return [at < 0 ? null : left.splice(at, 1)[0], wanted];
  });
  for (const node of left) node.remove();
  let next = old.firstChild;
  for (const [match, wanted] of pairs) {
    if (match?.nodeType === Node.ELEMENT_NODE) while (next && next !== match && next.nodeType !== Node.ELEMENT_NODE) next = next.nextSibling;
    if (match && match === next) next = next.nextSibling;
    else old.insertBefore(match ?? wanted, next);
    if (match) morph(match, wanted, action);
  }
}

function redraw(xhr, action) {
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const places = [];
  for (let place = document.activeElement; place; place = place.parentElement) if (place.id) places.push(place.id);
  const [focused, seen] = [document.activeElement, new Set(document.querySelectorAll("[autofocus]"))];

  if (xhr.status === 200) {
    action.source.closest("details:not([id])")?.removeAttribute("open");
    action.source.closest("[data-grows] form")?.remove();
  }
  copyAttributes(document.documentElement, page.documentElement);
  document.title = page.title;
  for (const part of ["body > header", "#main"]) morph(document.querySelector(part), page.querySelector(part), action);
  document.getElementById("announcement").replaceChildren(...page.getElementById("announcement").childNodes);
  htmx.process(document.body);
  // Any button may now be where the one that was pressed was, and a double tap must not press it unseen.
  for (const button of document.querySelectorAll("#main button")) button.animate({ pointerEvents: ["none", "none"] }, 500);
  // An answer from the address of an action cannot be opened again.
  if (xhr.responseURL !== action.address || new URL(action.address).pathname === location.pathname) history.replaceState(null, "", xhr.responseURL);

  const wanted = [...document.querySelectorAll("[autofocus]")].find((each) => !seen.has(each));
  if (wanted) return wanted.focus();
  if (focused.checkVisibility()) return;
  const nearest = places.map((id) => document.getElementById(id)).find((each) => each?.checkVisibility());
  if (nearest?.tabIndex < 0) nearest.tabIndex = -1;
  nearest?.focus({ preventScroll: true });
}

// On the request itself, since the element that made it may have left the page before the answer comes.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt: source, requestConfig } }) => {
  const fields = [...((source.closest("form") ?? source).elements ?? source.querySelectorAll(FIELDS))];
  const sent = new Map(fields.map((field) => [field, valueOf(field)]));
  const emptied = fields.filter((field) => field.hasAttribute("data-empties")).map((field) => [field, field.value]);
  for (const [field] of emptied) sent.set(field, (field.value = ""));
  const address = new URL(requestConfig.path, location).href;
  const settle = xhr.onload;
  xhr.onload = (event) => {
    if ([200, 422].includes(xhr.status) && isPage(xhr)) redraw(xhr, { source, sent, address });
    settle(event);
  };
  xhr.addEventListener("loadend", () => {
    for (const [field, text] of emptied) if (xhr.status !== 200 && !field.value.includes(text)) field.value = `${text} ${field.value}`.trim();
  });
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isPage(detail.xhr)) detail.shouldSwap = false;
});

// Back must not show a page as it was before a change.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
