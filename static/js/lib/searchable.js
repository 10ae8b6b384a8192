/** What a search among names compares. The guest list's search, on the server, uses `text.unaccented`. */

/** Letters that Unicode does not take apart. @type {Record<string, string>} */
const SEARCHED_AS = { đ: "d", ð: "d", ø: "o", ł: "l", ı: "i", ß: "ss", ς: "σ" };

/** Case, accents, width, spaces and the kind of kana make no difference. @param {string} text */
export const searchable = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?![\u3099\u309a])[\p{M}\p{Cf}\s]/gu, "")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/\P{ASCII}/gu, (letter) => SEARCHED_AS[letter] ?? letter)
    .normalize("NFC");
