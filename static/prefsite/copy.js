// Through the selection, since the clipboard's own interface needs HTTPS.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copies) return;
  getSelection().selectAllChildren(document.getElementById(target.dataset.copies));
  if (document.execCommand("copy")) target.textContent = target.dataset.done;
});
