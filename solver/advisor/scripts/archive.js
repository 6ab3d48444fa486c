// Opens the archive that Python wrote (packing.py). data.py says what is in each entry.

async function inflated(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Each entry's data and body, by its name. */
function entriesOf(bytes) {
  const entries = new Map();
  for (let start = 0; start < bytes.length;) {
    const bodyStart = bytes.indexOf("\n".charCodeAt(0), start) + 1;
    const line = new TextDecoder().decode(bytes.subarray(start, bodyStart));
    const [name, data, length] = JSON.parse(line);
    start = bodyStart + length;
    entries.set(name, { ...data, body: bytes.subarray(bodyStart, start) });
  }
  return entries;
}

/** One of `count` numbers that are stored as byte planes. */
function fromPlanes(planes, count, index) {
  let number = 0n;
  for (let at = index; at < planes.length; at += count) number = number * 256n + BigInt(planes[at]);
  return number;
}

const ARCHIVE = entriesOf(await inflated(document.getElementById("data").textContent));
const HOUSE = ARCHIVE.get("house");
