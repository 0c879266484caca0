// The second click of a double click lands on whatever the first has put under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button, [type=submit]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Sending a form again would abandon the first answer, which may hold a token. Not for long, since a download or a
// failure leaves the page in place.
const sending = new WeakSet();
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (sending.has(event.target)) return event.preventDefault();
  sending.add(event.target);
  setTimeout(() => sending.delete(event.target), 3000);
});
