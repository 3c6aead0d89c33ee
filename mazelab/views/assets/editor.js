// The editor's part of access.js, which runs just before this.

// Each cell is named by its tooltip, and Tab stops at only one cell of a board.
function updateBoards() {
  each(".ml-board", (board) => {
    const cells = [...board.querySelectorAll("button")];
    const stop = cells.find((cell) => cell === board.lastCell) ?? cells[0];
    for (const cell of cells) {
      if (cell.ariaLabel !== cell.title) cell.ariaLabel = cell.title;
      if (cell.tabIndex === 0 || cell === stop) cell.tabIndex = cell === stop ? 0 : -1;
    }
  });
  each(".ml-board .widget-label:not([aria-hidden])", (n) => (n.ariaHidden = "true"));
}
setInterval(updateBoards, 400);

window.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".ml-board button")) return;
  target.parentElement.lastCell = target;
  updateBoards();
});

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
window.addEventListener("keydown", (event) => {
  const move = MOVES[event.key], cell = event.target;
  if (!cell.matches?.(".ml-board button")) return;
  // To the notebook, a stray letter is a command: x would cut the cell out.
  if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  if (!move) return;
  const [row, col] = cell.title.match(/\d+/g).map((n, i) => +n + move[i]);
  cell.parentElement.querySelector(`[title^="(${row}, ${col})"]`)?.focus();
  event.preventDefault();
  event.stopPropagation();
}, true);

// In the Text box, Shift+Enter uses the text. Moving the focus sends it to Python first.
window.addEventListener("keydown", (event) => {
  const { key, shiftKey, target } = event;
  if (key !== "Enter" || !shiftKey || !target.matches?.(".ml-editor textarea")) return;
  const use = target.closest(".ml-editor").querySelector(".ml-use-text");
  use.focus();
  use.click();
  event.preventDefault();
  event.stopPropagation();
}, true);

// Jupyter drops the connection at a message over 10 MB, and says nothing. So send an
// empty stand-in, which the editor explains. The file input is not in the page: the
// only way to reach it is to catch the click that ipywidgets gives it.
window.addEventListener("click", ({ target }) => {
  if (!target.closest?.(".ml-editor .widget-upload")) return;
  HTMLInputElement.prototype.click = function () {
    delete HTMLInputElement.prototype.click;
    this.addEventListener("change", replaceIfTooLarge, true);
    this.click();
  };
}, true);

function replaceIfTooLarge() {
  if (!(this.files[0]?.size > 10e6)) return;
  const standIn = new DataTransfer();
  standIn.items.add(new File([], this.files[0].name, { type: "mazelab/too-large" }));
  this.files = standIn.files;
}
