// The view of the evening: the rounds so far, and their record to take away.

function showScoresheet(evening) {
  const { choices, log } = evening;
  const item = (entry) => {
    const scores = entry.round.turns.map(
      ({ player, score }) => `${nameOf(choices, player)}: ${score}`,
    );
    return element("li", {}, resultOf(entry, choices), note(scores.join(" · ")));
  };
  const records = recordsOf(evening);
  byId("log").replaceChildren(...log.map(item).reverse());
  byId("no-rounds").hidden = log.length > 0;
  byId("record-title").hidden = !records.length;
  rebuild("records", records, () => records.map(recordPanel));
  for (const name of ["round", "match"])
    setUsable(byId(`new-${name}`), afterAction(evening, [`new ${name}`]));
}

function recordPanel({ file, text }) {
  const field = element(
    "textarea",
    { readonly: "", rows: 7, "aria-label": `The record ${file}` },
    text,
  );
  const address = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  const save = element("a", { href: address, download: file }, `Save ${file}`);
  const copy = button({}, () => copyFrom(field, copy), "Copy");
  return element("div", {}, field, element("div", { class: "buttons" }, save, copy));
}

/** The clipboard's newer interface is refused to a page that came over plain http. */
function copyFrom(field, key) {
  field.select();
  key.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected text";
}
