// The theme follows the system's, until the user picks one.

import { byId } from "./dom.js";
import { withStorage } from "./settings.js";

const STORE = "plybase-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
/** @type {string | null} */
let chosen = null;

function apply() {
  const theme = chosen ?? (system.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  byId("theme").ariaPressed = String(theme === "dark");
}

export function startTheme() {
  withStorage(() => (chosen = localStorage.getItem(STORE)));
  system.onchange = apply;
  byId("theme").onclick = () => {
    const theme = (chosen = document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    withStorage(() => localStorage.setItem(STORE, theme));
    apply();
  };
  apply();
}
