// The card on one sheet. It is laid out off the screen, and shrunk until it fits.

const SHRINK = 0.94;

function layOutSheet(choices) {
  const [paper, sheet] = [byId("paper"), byId("sheet")];
  setText("sheet-choices", choicesInWords(choices));
  byId("sheet-card").replaceChildren(...cardParts(choices));
  for (let scale = 1; scale > 0.01; scale *= SHRINK) {
    sheet.style.setProperty("--scale", scale);
    if (sheet.offsetHeight * scale <= paper.offsetHeight) break;
  }
}
