/** Evaluated in a page: lists the text that overlaps other text or a spot, spills out of its button, or is cut off by the screen or by its own box. */
function illegibleText() {
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const holds = (box, ink) =>
    ink.left >= box.left - 1 && ink.right <= box.right + 1 && ink.top >= box.top - 1 && ink.bottom <= box.bottom + 1;
  const squeeze = document.querySelector("#squeeze:not([hidden])");
  const [problems, inks, range] = [new Set(), [], new Range()];
  const walker = document.createTreeWalker(
    document.querySelector("dialog[open]") ?? document.body,
    NodeFilter.SHOW_TEXT,
  );

  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim()) continue;
    const boxes = ancestors(node.parentElement).map((element) => ({ element, style: getComputedStyle(element) }));
    const unseen = boxes.slice(0, -1).some(({ style }) => style.clipPath !== "none" || style.opacity === "0");
    if (
      unseen ||
      boxes[0].style.visibility !== "visible" ||
      node.parentElement.closest("svg, details:not([open]) > :not(summary)")
    )
      continue;
    const clips = boxes.filter(({ style }) => style.overflowX !== "visible");
    const isDealers = node.parentElement.closest(".call, .clock, .label");
    const frame = node.parentElement.closest("button:not(.spot, .seat, #others), .button, .plaque, .option, .withheld");
    // Letter by letter, since the box of a tilted word is much larger than the word.
    for (const letter of node.data.matchAll(/\S/gu)) {
      range.setStart(node, letter.index);
      range.setEnd(node, letter.index + letter[0].length);
      const { left, right, top, bottom, width, height } = range.getBoundingClientRect();
      if (!width) continue;
      const ink = {
        node,
        order: inks.length,
        left: left + width / 8,
        right: right - width / 8,
        top: top + height / 4,
        bottom: bottom - height / 5,
      };
      const cutBy = clips.find(({ element }) => !holds(element.getBoundingClientRect(), ink));
      const scrolls = [cutBy?.style.overflowX, cutBy?.style.overflowY].includes("auto");
      const isLongName = cutBy?.style.textOverflow === "ellipsis" && node.parentElement.closest("[translate=no]");
      if (cutBy && !scrolls && !isLongName) problems.add(`"${node.data}" is cut off`);
      const edges = !cutBy && frame?.getBoundingClientRect();
      if (edges && (ink.left < edges.left || ink.right > edges.right)) problems.add(`"${node.data}" spills out`);
      const covered = squeeze && !squeeze.contains(node) && meet(squeeze.getBoundingClientRect(), ink);
      const onTop = isDealers && document.elementFromPoint((left + right) / 2, (top + bottom) / 2)?.closest(".spot");
      if (onTop) problems.add(`"${node.data}" is under a spot`);
      if (!cutBy && !covered) inks.push(ink);
    }
  }
  inks.sort((a, b) => a.top - b.top);
  for (const [at, ink] of inks.entries()) {
    for (let next = at + 1; inks[next]?.top < ink.bottom; next++) {
      const [first, second] = ink.order < inks[next].order ? [ink, inks[next]] : [inks[next], ink];
      if (first.node !== second.node && meet(first, second))
        problems.add(`"${first.node.data}" overlaps "${second.node.data}"`);
    }
  }
  return [...problems];
}
illegibleText();
