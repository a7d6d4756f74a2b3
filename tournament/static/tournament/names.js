// Finding a name, just as rackside/base/plain/text.py does.

const APOSTROPHES = /['’‘ʼʻ`´]|\u200c|\u200d/g;
// Letters that Unicode does not take apart into a plain one and an accent.
const PLAIN = {
  ł: "l",
  ø: "o",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ς: "σ",
};

// The words and numbers of `text` as a plain keyboard types them.
export function searchWords(text) {
  const letters = text
    .replace(APOSTROPHES, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "");
  return (
    letters.replace(/./gu, (letter) => PLAIN[letter] ?? letter).match(/\p{L}+|\p{Nd}+/gu) ?? []
  );
}

// Whether each word of `query` is in a word of `text`, or runs some together: "annemarie".
export function finds(query, text) {
  const words = searchWords(text);
  const fits = (typed) =>
    words.some((word, i) => word.includes(typed) || words.slice(i).join("").startsWith(typed));
  return searchWords(query).every(fits);
}
