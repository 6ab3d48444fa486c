// The evening as records that `scc-solve review` reads.

/** Each record's file name and text. Its first line is the command that reviews it. */
function recordsOf(evening) {
  const parts = partsOf(evening);
  return parts.map((entries, n) => {
    const file = parts.length > 1 ? `evening-${n + 1}.txt` : "evening.txt";
    const command = `# scc-solve review ${file} ${reviewOptions(entries[0].choices)}`;
    const rounds = entries.map((entry) => roundText(entry, evening));
    return { file, text: `${[command, ...rounds].join("\n\n")}\n` };
  });
}

/** The rounds so far, the present one included, in runs that one command can review. */
function partsOf(evening) {
  const { choices, log, round } = evening;
  const present = round.turns.length ? [{ choices, round, pot: potOf(evening) }] : [];
  const parts = [];
  for (const entry of [...log, ...present]) {
    if (parts.length && follows(parts.at(-1).at(-1), entry)) parts.at(-1).push(entry);
    else parts.push([entry]);
  }
  return parts;
}

/** Whether a round is of the same game as the one before, with the pot that it left. */
function follows(before, entry) {
  if (!same(gameOf(before.choices), gameOf(entry.choices))) return false;
  return !isReplayed(before) || entry.pot > before.pot;
}

/** Each round is reviewed for its own goal, as it was advised. */
function reviewOptions(choices) {
  const { ante, prizes } = goalOf(choices);
  return sentences(
    `--goal ${choices.goal}`,
    prizes && `--prizes ${prizes}`,
    choices.players > 1 && `--players ${choices.players}`,
    ante && `--starter ${starterOf(choices).name}`,
    rulesOf(choices).options,
  );
}

function roundText(entry, { choices, log }) {
  const names = recordNames(choices);
  const lines = entry.round.turns.map((turn) => `${names[turn.player]}: ${turnText(turn)}`);
  const result = log.includes(entry) ? [`# ${resultOf(entry, choices)}`] : [];
  return [...lines, ...result].join("\n");
}

function turnText({ score, throws }) {
  const throwText = ({ kept, dice }) => (kept.length ? `[${diceText(kept)}]` : "") + diceText(dice);
  return throws ? throws.map(throwText).join(" ") : score;
}

/** Names without the record's own signs. If any two could be mixed up, all of them get a number. */
function recordNames(choices) {
  const plain = (name) =>
    name
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .replace(/[\s\p{Cc}:#]+/gu, " ")
      .trim();
  const names = EVERYBODY.map((player) => plain(nameOf(choices, player)));
  const key = (name) => name.toUpperCase().toLowerCase().replaceAll("’", "'");
  const every = ["", "winner", "starter", ...names].map(key);
  const areDistinct = new Set(every).size === every.length;
  return areDistinct ? names : names.map((name, player) => `${name} (${player + 1})`.trim());
}
