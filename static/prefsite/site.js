// The server writes times in the reader's zone.
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;

// Signing in again in another tab changes the CSRF token, and the form that was kept here must still work.
// If it was someone else who signed in, the server refuses the form by its `profile` field.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token[1];
});

// When an htmx action fails, the page stays as it is, with what was typed, and says why.
function announceFailure(event) {
  const region = document.getElementById("announcement");
  const answer = event.detail.xhr;
  const isExplained = answer.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const message = document.createElement("p");
  message.className = "failure";
  message.textContent = isExplained ? answer.responseText : region.dataset.failure;
  region.replaceChildren(message);
}

document.addEventListener("htmx:responseError", announceFailure);
document.addEventListener("htmx:sendError", announceFailure);
document.addEventListener("htmx:beforeRequest", () => document.querySelector("#announcement .failure")?.remove());

// One box ticks all those that it names.
document.addEventListener("change", ({ target }) => {
  for (const name of target.dataset.ticks?.split(" ") ?? []) {
    for (const box of document.getElementsByName(name)) box.checked = target.checked;
  }
});
