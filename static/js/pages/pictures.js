/** Sends a picture as soon as it is chosen. One that the server would refuse for its size is made smaller first. */

import { $, $$, h } from "../lib/dom.js";
import { sendFile, tooLarge } from "../lib/send-file.js";

const LONGER_SIDE = 1400;
const { mostBytes, mostMegabytes, mostPixels, mostJpegPixels } = $("#gallery").dataset;
const problem = h("p", { class: "message error", role: "alert" });

/** Safari can read HEIC, which the server cannot. @param {File} file @returns {Promise<Blob>} */
async function fitted(file) {
  // If this browser cannot read it either, the server says what kind of file it is.
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return file;
  const most = Number(file.type === "image/jpeg" ? mostJpegPixels : mostPixels);
  const fits = file.size <= Number(mostBytes) && picture.width * picture.height <= most;
  if (fits && /^image\/(jpeg|png|webp|gif)$/.test(file.type)) return file;
  const scale = Math.min(1, LONGER_SIDE / Math.max(picture.width, picture.height));
  const canvas = h("canvas", { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
  const pen = canvas.getContext("2d");
  if (!pen) return file;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob((smaller) => done(smaller ?? file)));
}

/** @param {HTMLFormElement} form @param {File} file */
async function send(form, file) {
  problem.remove();
  form.setAttribute("aria-busy", "true");
  const [picture, body] = [await fitted(file), new FormData(form)];
  body.set("action", form.dataset.kind ?? "");
  body.set("file", picture, "picture");
  const answer =
    picture.size > Number(mostBytes)
      ? { problem: tooLarge(mostMegabytes) }
      : await sendFile(form, body, "application/json");
  if (answer.problem === undefined) return location.assign(location.pathname);
  form.removeAttribute("aria-busy");
  problem.textContent = answer.problem;
  form.parentElement?.after(problem);
  problem.scrollIntoView({ block: "nearest" });
}

for (const chooser of /** @type {HTMLInputElement[]} */ ($$("#gallery [type=file]")))
  chooser.addEventListener("change", async () => {
    if (chooser.form && chooser.files?.[0]) await send(chooser.form, chooser.files[0]);
    chooser.value = "";
  });
