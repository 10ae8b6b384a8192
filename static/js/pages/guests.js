/** The guest list: its form, and a view of who has come that keeps itself fresh. */

import { runListForm } from "../guests/list-form.js";
import { $ } from "../lib/dom.js";
import { keepFresh } from "../lib/refresh.js";

const [REFRESH_MS, TYPING_MS] = [5000, 200];

/** @param {HTMLFormElement} search */
function runDesk(search) {
  const refresh = keepFresh(REFRESH_MS, undefined, (freshness) => {
    $("#stale").hidden = freshness === "live" || freshness === "checking";
  });
  let typing = 0;

  function find() {
    const asked = [...new FormData(search)].filter(([, value]) => value).map((pair) => pair.map(String));
    history.replaceState(null, "", `${location.pathname}?${new URLSearchParams(asked)}`);
    clearTimeout(typing);
    typing = setTimeout(refresh, TYPING_MS);
  }

  search.addEventListener("input", find);
  search.addEventListener("submit", (event) => event.preventDefault());
}

const [listForm, searchForm] = [document.forms.namedItem("list-form"), document.forms.namedItem("search")];
if (listForm) runListForm(listForm);
if (searchForm) runDesk(searchForm);
