// What ipywidgets has no setting for: names that a screen reader can speak, and
// a pause for a player that is hidden. The widgets work without this script.
if (window.mazelabAccess) return;
window.mazelabAccess = true;

const WORDS = ".jupyter-widgets:is(.widget-html, .widget-label)";
let ids = 0;

function each(selector, action) {
  document.querySelectorAll(selector).forEach(action);
}

function name(element, label) {
  label.id ||= `ml-label-${ids++}`;
  element.setAttribute("aria-labelledby", label.id);
}

function update() {
  each(".widget-slider [role=slider]:not([aria-labelledby])", (handle) => {
    name(handle, handle.closest(".widget-slider").querySelector("label"));
  });
  // A picture is named by the first words in the smallest box that holds both.
  each(".widget-box img.widget-image:not([aria-labelledby])", (image) => {
    const words = image.closest(`.widget-box:has(${WORDS})`)?.querySelector(WORDS);
    if (!words) return;
    name(image, words);
    if (!image.closest(".ml")) words.ariaLive = "polite";
  });
  each(".ml-live:not([aria-live])", (words) => {
    words.ariaLive = "polite";
    words.ariaAtomic = "true";
  });
  each(".ml .widget-toggle-buttons button", (button) => {
    button.ariaPressed = button.classList.contains("mod-active");
  });
}

setInterval(update, 400);
