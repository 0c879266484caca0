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
