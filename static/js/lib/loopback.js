/** Warns of an address that is meant for another device, but works only on the server's own computer. */

import { $$, h } from "./dom.js";
import { _ } from "./i18n.js";

const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\]|(.+\.)?localhost\.?)$/;

/** @param {string} address with or without its scheme */
const isLoopback = (address) =>
  LOOPBACK.test(new URL(address.includes("://") ? address : `http://${address}`).hostname);

/** Null if the address is sound. @param {string} address */
export function loopbackWarning(address) {
  if (!isLoopback(address)) return null;
  const words = _("Phones and other devices cannot open this address. To let them in, restart the server with:");
  return h("p", { class: "loopback" }, words, " ", h("code", { translate: "no" }, "make run LAN=1"));
}

/** For addresses that the server wrote into the page. The warning goes after the element that is marked with one. */
export function warnOfLoopback() {
  for (const marked of $$("[data-shared-address]"))
    marked.after(loopbackWarning(marked.dataset.sharedAddress ?? "") ?? "");
}
