// The workloads of ../workloads.py on bpmn-engine. Reads one request on standard input, and prints its cost.
// A run that did not do the work fails an assertion. The argument is the folder of bpmn-engine.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const folder = process.argv[2];
const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const { Engine } = await import(pathToFileURL(join(folder, manifest.module)));
const { workload, xml, size, span, threshold } = JSON.parse(readFileSync(0, 'utf8'));

/** An engine runs one instance, so all are given the same parsed source. */
async function load() {
  const [definition] = await new Engine({ source: xml }).getDefinitions();
  return definition.environment.options.source;
}
const sourceContext = await load();

// An expression that calls a service is much quicker than a script, which gets a new context each time.
const services = { over: (value, limit) => value > Number(limit) };
const start = (variables) => new Engine({ sourceContext, services, variables }).execute();
const taken = (execution, id) => execution.getActivityById(id).counters.taken;
const hasEnded = (execution) => !execution.isRunning && taken(execution, 'end') === 1;

async function waiting(count) {
  const executions = [];
  while (executions.length < count) executions.push(await start());
  return executions;
}

/** The first pass is for the compiler to warm up. */
async function secondsEach(action) {
  let cost;
  for (const length of [4 * span, span]) {
    const began = performance.now();
    let count = 0;
    do await action(++count);
    while (performance.now() - began < length * 1000);
    cost = (performance.now() - began) / 1000 / count;
  }
  return cost;
}

const workloads = {
  async instances() {
    let last;
    const cost = await secondsEach(async () => assert(!(last = await start()).isRunning));
    assert(hasEnded(last));
    for (let index = 0; index < size; index++) assert.equal(taken(last, `task${index}`), 1);
    return cost;
  },

  async commits() {
    const execution = await start({ x: 0, y: 0 });
    const [running] = execution.definitions[0].getRunningProcesses();
    const watches = execution.getPostponed();
    assert.equal(watches.length, size);
    // It evaluates a condition only when that event is signalled.
    const commit = (variables) => {
      Object.assign(running.environment.variables, variables);
      for (const watch of watches) watch.signal();
    };
    const cost = await secondsEach((count) => commit({ x: -count }));
    assert.equal(execution.getPostponed().length, size);
    commit({ x: threshold + 1 });
    assert.deepEqual([taken(execution, 'watch0'), taken(execution, 'watch1')], [1, 0]);
    commit({ y: threshold + 1 });
    assert(!execution.isRunning);
    return cost;
  },

  async signal() {
    for (const execution of await waiting(size / 10)) execution.signal({ id: 'go' });
    const executions = await waiting(size);
    assert(executions.every((execution) => execution.isRunning));
    globalThis.gc();
    const began = performance.now();
    for (const execution of executions) execution.signal({ id: 'go' });
    const cost = (performance.now() - began) / 1000;
    assert(executions.every(hasEnded));
    return cost;
  },

  async loading() {
    const cost = await secondsEach(load);
    assert.equal((await load()).getActivities('main').length, size);
    return cost;
  },

  async memory() {
    await waiting(size / 10);
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    const executions = await waiting(size);
    globalThis.gc();
    const cost = (process.memoryUsage().heapUsed - before) / size;
    assert(executions.every((execution) => execution.getPostponed()[0].id === 'wait'));
    return cost;
  },
};

console.log(await workloads[workload]());
