// A slip in the adapter must not be taken for the engine's, or for an error of the model.
const HERE = new URL('.', import.meta.url).href;

/** To throw would not do: the engine catches, and fails the activity. */
export function exitIfOurs(error) {
  if (!(error instanceof TypeError)) return;
  const frame = error.stack.split('\n').find((line) => /^\s+at .*file:/.test(line)) ?? '';
  const isInScript = frame.includes('eval at');
  if (!frame.includes(HERE) || frame.includes(`${HERE}node_modules`) || isInScript) return;
  console.error(error);
  process.exit(1);
}
