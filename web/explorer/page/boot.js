// Imports nothing up front, so that it can still speak when another script fails to load.

import("./main.js").catch((error) => {
  const text = document.createElement("p");
  text.textContent = `The explorer could not start: ${error.message}`;
  const retry = document.createElement("button");
  retry.textContent = "Try again";
  retry.onclick = () => location.reload();
  document.getElementById("problem")?.replaceChildren(text, retry);
  document.getElementById("loading")?.replaceChildren();
});
