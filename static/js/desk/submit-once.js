/** A second tap would drop the first one's answer, and with it a new cookie. After a while, a stalled form may go again. */

const PATIENCE_MS = 5000;
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => {
  sentAt = -Infinity;
});
