// The evening in words: what each round came to, and the record that `scc-solve review` reads.

/** Who won, drinks or takes the pot. `choices` has the players' present names. */
function resultOf({ choices: then, round, pot }, choices) {
  const { solo, lastAtStake, prizes } = goalOf(then);
  const finish = finishOf(then, round);
  const { score } = round.turns.find((turn) => turn.player === finish[0][0]);
  const [who, on] = [namesOf(choices, finish[0]), score === BUST ? "a bust" : score];
  const how = levelGroups(then, round)[0].length > 1 ? "after a roll-off" : `with ${on}`;
  if (then.players === 1) return `${who} ${score === BUST ? "is bust" : `scores ${score}`}.`;
  if (finish[0].length > 1) return `${who} tie with ${on}.${pot ? " Everybody antes again." : ""}`;
  if (pot) return `${who} takes the pot of ${counted(pot, "ante")} with ${on}.`;
  if (lastAtStake) return `${who} drinks, ${how}.`;
  const gain = (player) => `${nameOf(choices, player)} ${gainOf(then, round, pot, player)}`;
  const gains =
    !solo && prizes && `Points: ${finish.flat().slice(0, prizes.length).map(gain).join(", ")}.`;
  return sentences(`${who} wins the round ${how}.`, gains);
}

function matchResultOf(evening) {
  const { choices, standings } = evening;
  const leaders = matchLeaders(evening);
  const [who, standing] = [
    namesOf(choices, leaders),
    GAMES[choices.goal].standing(standings[leaders[0]]),
  ];
  if (choices.players === 1) return `The match is over: ${standing}.`;
  return leaders.length > 1
    ? `${who} share the match: ${standing}.`
    : `${who} wins the match: ${standing}.`;
}

/** The evening as records. A new one starts where the goal, the players or the rules change. */
function recordsOf(evening) {
  const { choices, log, round } = evening;
  const records = [];
  for (const entry of round.turns.length ? [...log, { choices, round }] : log) {
    const options = reviewOptions(entry.choices);
    if (records.at(-1)?.options !== options) records.push({ options, lines: [] });
    const result = log.includes(entry) ? [`# ${resultOf(entry, choices)}`] : [];
    records
      .at(-1)
      .lines.push("", ...entry.round.turns.map((turn) => turnLine(choices, turn)), ...result);
  }
  return records.map(({ options, lines }, n) => {
    const file = records.length > 1 ? `evening-${n + 1}.txt` : "evening.txt";
    return { file, text: [`# scc-solve review ${file} ${options}`, ...lines, ""].join("\n") };
  });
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

function turnLine(choices, { player, score, throws }) {
  const throwText = ({ kept, dice }) => (kept.length ? `[${diceText(kept)}]` : "") + diceText(dice);
  return `${recordNames(choices)[player]}: ${throws ? throws.map(throwText).join(" ") : score}`;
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
