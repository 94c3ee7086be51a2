// Speaks the adapter protocol on standard input and output. The argument is the folder of bpmn-engine.
import { Console } from 'node:console';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

import { Adapter, OPERATIONS } from './adapter.js';
import { Refusal } from './refusal.js';

// What a working copy prints goes to the log, and cannot be taken for a reply.
globalThis.console = new Console(process.stderr);

process.env.TZ = 'UTC';

const folder = process.argv[2];
const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
// `module` is the source; `main` is a bundle, which in a working copy may be stale.
const { Engine } = await import(pathToFileURL(join(folder, manifest.module ?? manifest.main)));
const adapter = new Adapter(Engine, manifest.version);

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][-+.\deE]*/g;

/** `JSON.parse` rounds a larger integer, and the engine would be blamed. */
function requireSafeIntegers(line) {
  for (const [token] of line.matchAll(STRING_OR_NUMBER)) {
    if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)))
      throw new Refusal('unsupported', `the integer ${token} does not fit in a JavaScript number`);
  }
}

async function answer(line) {
  let id = null;
  try {
    const request = JSON.parse(line);
    id = request.id;
    if (!OPERATIONS.includes(request.op))
      throw new Refusal('unsupported', `there is no operation ${request.op}`);
    if (request.variables || request.key) requireSafeIntegers(line);
    const ok = (await adapter[request.op](request)) ?? {};
    if (adapter.deadlock) throw adapter.deadlock; // The engine may have swallowed it.
    return { id, ok };
  } catch (thrown) {
    const error = adapter.deadlock ?? thrown;
    const { kind, message, limit, deadlock } = error;
    if (error instanceof Refusal) return { id, error: { kind, message, limit, deadlock } };
    if (id === null) return { id, error: { kind: 'engine', message: `the request is unreadable: ${error}` } };
    throw error; // A crash of the adapter is no verdict on the engine.
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  if (line.trim()) process.stdout.write(`${JSON.stringify(await answer(line))}\n`);
}
