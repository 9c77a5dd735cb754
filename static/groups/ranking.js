// Turns standings into a picture or a few lines of text, which a chat takes more gladly than a link.
import { openDialog } from "../site/dialogs.js";

const WIDTH = 750;
const MARGIN = 60;
const [HEAD, ROW, LINE, FOOT] = [200, 104, 52, 110]; // heights
const TWO_LINES_FROM = 22; // px: two lines of this size fit where one of the usual size does
// One character as a reader sees it. Firefox 115 has no Intl.Segmenter.
const CHARACTER = /\p{RI}{2}|.(?:\u200d.|[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}])*/gu;
const [ROWS_IN_PICTURE, ROWS_IN_TEXT] = [120, 20]; // phones refuse a taller picture
const all = (selector, parent) => [...parent.querySelectorAll(selector)];
const textOf = (selector, parent) => parent.querySelector(selector).innerText.trim();
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

/** Breaks a text into lines no wider than `room`, never inside an emoji. */
function wrap(context, text, room) {
  const lines = [""];
  for (const character of text.match(CHARACTER) ?? []) {
    if (context.measureText(lines[lines.length - 1] + character).width > room) lines.push("");
    lines[lines.length - 1] += character;
  }
  return lines;
}

/** Returns a function that writes a text. A long one gets smaller type and then a second line. */
function writer(context) {
  const { fontFamily } = getComputedStyle(document.body);
  return (text, x, y, { size = 28, colour = theme("--ink"), align = "left", room = WIDTH }) => {
    const weight = size > 28 ? 700 : 400;
    let lines;
    size += 1;
    do {
      size -= 1;
      context.font = `${weight} ${size}px ${fontFamily}`;
      lines = wrap(context, text, room);
    } while (lines.length > (size > TWO_LINES_FROM ? 1 : 2));
    Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    const top = y - (size * (lines.length - 1)) / 2;
    lines.forEach((line, number) => context.fillText(line, x, top + size * number));
  };
}

function drawPortrait(context, image, x, y, radius) {
  context.save();
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.clip();
  context.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
  context.restore();
}

function drawStanding(context, standing, top) {
  const write = writer(context);
  const middle = top + ROW / 2 - 5;
  context.fillStyle = getComputedStyle(standing).backgroundColor;
  context.fillRect(MARGIN, top, WIDTH - 2 * MARGIN, ROW - 10);
  write(textOf(".rank", standing), MARGIN + 34, middle, { size: 38, align: "center" });
  drawPortrait(context, standing.querySelector("img"), MARGIN + 106, middle, 36);
  write(textOf("strong", standing), MARGIN + 160, middle - 16, { size: 32, room: 290 });
  const faint = { size: 24, colour: theme("--ink-dim") };
  write(textOf(".dim", standing), MARGIN + 160, middle + 22, faint);
  const { color: colour } = getComputedStyle(standing.querySelector("b"));
  const total = { size: 40, colour, align: "right", room: 150 };
  write(textOf("b", standing), WIDTH - MARGIN - 20, middle, total);
}

function asPicture(board) {
  const standings = all(".ranking li", board).slice(0, ROWS_IN_PICTURE);
  const highlights = all(".highlights > div", board);
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = HEAD + ROW * standings.length + LINE * highlights.length + FOOT;
  const context = canvas.getContext("2d");
  const write = writer(context);
  context.fillStyle = theme("--felt");
  context.fillRect(0, 0, WIDTH, canvas.height);
  context.fillStyle = theme("--paper");
  context.fillRect(24, 24, WIDTH - 48, canvas.height - 104);
  const faint = { colour: theme("--ink-dim") };
  write(textOf("h2", board), WIDTH / 2, 92, { size: 56, align: "center", room: 630 });
  write(textOf("header p", board), WIDTH / 2, 154, { ...faint, align: "center" });
  standings.forEach((standing, row) => drawStanding(context, standing, HEAD + ROW * row));
  highlights.forEach((highlight, line) => {
    const y = HEAD + ROW * standings.length + LINE * (line + 0.6);
    write(textOf("dt", highlight), MARGIN, y, faint);
    write(textOf("dd", highlight), WIDTH - MARGIN, y, { size: 30, align: "right", room: 370 });
  });
  const site = { size: 32, colour: theme("--gold"), align: "center" };
  write(document.querySelector(".brand").textContent.trim(), WIDTH / 2, canvas.height - 40, site);
  return canvas.toDataURL("image/png");
}

function asText(board) {
  const standings = all(".ranking li", board);
  const lines = standings.slice(0, ROWS_IN_TEXT).map((standing) => {
    const [rank, name, value] = [".rank", "strong", "b"].map((part) => textOf(part, standing));
    return `${rank && `${rank}. `}${name} ${value}`;
  });
  if (standings.length > ROWS_IN_TEXT) lines.push("…");
  return [textOf("h2", board), textOf("header p", board), ...lines].join("\n");
}

const show = {
  picture(board) {
    const dialog = document.getElementById("picture");
    // Not a blob: WeChat saves only a data address on a long press.
    dialog.querySelector("img").src = dialog.querySelector("a").href = asPicture(board);
    openDialog("picture");
  },
  text(board) {
    const button = document.querySelector("#lines [data-copies]");
    document.getElementById("copied-lines").textContent = asText(board);
    button.textContent = button.dataset.label;
    openDialog("lines");
    button.click();
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-ranking-as]");
  if (button) show[button.dataset.rankingAs](button.closest("[data-ranking]"));
});
