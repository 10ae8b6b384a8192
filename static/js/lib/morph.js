/** Changes part of a page into a newer copy in place, so that what is focused, pressed or scrolled stays so. */

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName} ${(node instanceof Element && node.getAttribute("data-key")) || ""}`;

/** Pairing the indentation too would move elements about, and a moved element loses the focus. @param {Element} parent */
function dropIndentation(parent) {
  for (const child of [...parent.childNodes]) {
    if (child instanceof Text && /^\s*\n\s*$/.test(child.data)) child.remove();
  }
}

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  // The server cannot know that a form is still being sent.
  const gone = old.getAttributeNames().filter((name) => name !== "aria-busy" && !fresh.hasAttribute(name));
  for (const name of gone) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

/** Children are paired by tag and `data-key`, in order. @param {Element} old @param {Element} fresh */
export function morphChildren(old, fresh) {
  dropIndentation(old);
  dropIndentation(fresh);
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of old.childNodes) spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  const pairs = [...fresh.childNodes].map((child) => ({ child, kept: spare.get(keyOf(child))?.shift() }));
  for (const unwanted of [...spare.values()].flat()) unwanted.remove();
  for (const [at, { child, kept }] of pairs.entries()) {
    const node = kept ?? child;
    if (kept instanceof Element && child instanceof Element) {
      copyAttributes(kept, child);
      morphChildren(kept, child);
    } else if (kept && kept.nodeValue !== child.nodeValue) kept.nodeValue = child.nodeValue;
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  }
}
