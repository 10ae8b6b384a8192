/** The admin panel's floor page. */

import { keepFresh } from "../refresh.js";

keepFresh(2000);
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
