// What ipywidgets has no setting for: names that a screen reader can speak, and reports
// to each player on its place on the page. The widgets work without this script.
if (window.mazelabAccess) return;
window.mazelabAccess = true;

const WORDS = ".jupyter-widgets:is(.widget-html, .widget-label)";
const reports = new Map(); // The last one, for each player.
let ids = 0;

function each(selector, action) {
  document.querySelectorAll(selector).forEach(action);
}

function name(element, label) {
  label.id ||= `ml-label-${ids++}`;
  element.setAttribute("aria-labelledby", label.id);
}

function nameParts() {
  each(".widget-slider :is([role=slider], .widget-readout):not([aria-labelledby])", (part) => {
    name(part, part.closest(".widget-slider").querySelector("label"));
    part.role ??= "textbox";
  });
  // A picture is named by the first words in the smallest box that holds both.
  each(".widget-box img.widget-image:not([aria-labelledby])", (image) => {
    const words = image.closest(`.widget-box:has(${WORDS})`)?.querySelector(WORDS);
    if (!words) return;
    name(image, words);
    if (!image.closest(".ml")) words.ariaLive = "polite";
  });
  each(".ml-live", (words) => {
    // Speech cannot keep up with Play.
    const live = words.parentElement.querySelector(".fa-pause") ? "off" : "polite";
    if (words.ariaLive !== live) Object.assign(words, { ariaLive: live, ariaAtomic: "true" });
  });
  each(".ml:not([tabindex])", (widget) => (widget.tabIndex = -1)); // A click on it takes the keys.
  each(".widget-label[title=null]", (label) => label.removeAttribute("title"));
  each(".widget-box .fa:not([aria-hidden])", (icon) => (icon.ariaHidden = "true"));
  each(".ml .widget-toggle-buttons button", (button) => {
    button.ariaPressed = button.classList.contains("mod-active");
  });
}

// The notebook would take Up and Down from a menu, and move to another cell. It would
// take a letter as a command too: x cuts the cell, and m turns it into text.
window.addEventListener("keydown", (event) => {
  const isLetter = /^\S$/.test(event.key) && !(event.ctrlKey || event.metaKey);
  const inWidget = event.target.matches?.("body:not([data-jp-deck-mode]) :is(.ml, .widget-box :not(textarea))");
  if (isLetter && inWidget) event.stopPropagation();
  const inMenu = event.target.matches?.("body:not([data-jp-deck-mode]) .widget-box :is(select, [type=radio])");
  if (inMenu && event.key.startsWith("Arrow")) event.stopPropagation();
}, true);

function inSight(player) {
  const strictly = { visibilityProperty: true, opacityProperty: true, contentVisibilityAuto: true };
  if (document.hidden || player.checkVisibility?.(strictly) === false) return false;
  const { top, bottom } = player.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// The width and height of a part, in em.
function room(part) {
  const em = part && parseFloat(getComputedStyle(part).fontSize);
  return part && [part.offsetWidth, part.offsetHeight].map((px) => Math.max(5, Math.floor((4 * px) / em) / 4));
}

// A report is typed into the player's hidden text box, when there is news.
function report(player, id) {
  const [seen, playing] = [inSight(player), player.querySelector(".fa-pause")];
  if (!seen && !playing) return;
  const stack = room(player.querySelector(".ml-stack"));
  const news = JSON.stringify(
    seen && {
      tree: room(player.querySelector(".ml-calls .ml-scroll")),
      rows: stack && Math.max(5, Math.floor(stack[1] / 1.38)),
      second: playing && Math.floor(Date.now() / 1000),
    },
  );
  if (news === (reports.get(id) ?? "false")) return;
  reports.set(id, news);
  const box = player.querySelector(".ml-report input");
  box.value = news;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

setInterval(() => {
  nameParts();
  const players = new Map(); // Of a player that is shown twice, one in sight speaks.
  each(".ml-player .ml-report input", (box) => {
    const player = box.closest(".ml-player");
    if (!players.has(box.placeholder) || inSight(player)) players.set(box.placeholder, player);
  });
  players.forEach(report);
}, 250);
