// The card on one sheet. It is laid out off the screen, and shrunk until it fits.

const SHRINK = 0.94;

/** The way that the paper lies is chosen later, so there is a scale for each. */
function layOutSheet(evening) {
  const [paper, sheet] = [byId("paper"), byId("sheet")];
  setText("sheet-choices", choicesInWords(evening.choices));
  byId("sheet-card").replaceChildren(...cardParts(evening));
  for (const way of ["landscape", "portrait"]) {
    paper.className = way;
    for (let scale = 1; scale > 0.01; scale *= SHRINK) {
      paper.style.setProperty(`--${way}-scale`, scale);
      if (sheet.offsetHeight * scale <= paper.offsetHeight) break;
    }
  }
}
