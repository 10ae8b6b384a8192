/** Whether it was copied. The clipboard API is missing on plain HTTP; copying a selection works everywhere. @param {Element | null} box */
export function copyFrom(box) {
  if (!(box instanceof HTMLInputElement)) return false;
  box.select();
  return document.execCommand("copy");
}
