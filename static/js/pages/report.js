/** A game's report. */

document.getElementById("print")?.addEventListener("click", () => window.print());
