// The engine's `extensions` option, which it calls with each process and activity that it builds or recovers.
import { exitIfOurs } from './crashing.js';
import { FIRST, listenToLoop, loopOf, variableOf, wholeOf } from './loops.js';
import { adopt, inputsOf, outputsOf, Variables } from './variables.js';

const REPEAT_LIMIT = 100;

export function extensions(run) {
  return {
    listen(element, context) {
      adopt(context);
      if (element.type === 'bpmn:Process') listenToProcess(element, run);
      else listenToActivity(element, run);
    },
  };
}

function subscriber({ broker }) {
  return (event, listener, exchange = 'event') => {
    const hear = (_, { content }) => {
      try {
        listener(content);
      } catch (error) {
        exitIfOurs(error);
        throw error;
      }
    };
    broker.subscribeTmp(exchange, event, hear, FIRST);
  };
}

function listenToProcess(process, run) {
  const on = subscriber(process);
  const instance = () => run.instanceOf(process.environment);
  const end = (outcome) => (instance().outcome ??= instance().terminated ? 'terminated' : outcome);
  on('process.enter', ({ inbound }) => run.begin(process, inbound?.[0]));
  on('process.terminate', ({ id }) => (instance().terminated ||= run.model.scopeOf(id) === process.id));
  // Heard here and not at each activity, which may stir after its scope has stopped listening to it.
  on('activity.end', (content) => content.isMultiInstance || run.record(instance(), content.id, content));
  on('activity.signal', ({ message }) => run.host.announce(message.name, run));
  on('process.end', () => end('completed'));
  on('process.discarded', () => end('terminated'));
  on('process.error', () => (instance().erred = true));
}

function listenToActivity(activity, run) {
  const { id, type, environment, parent } = activity;
  const on = subscriber(activity);
  // A sub-process also passes on the events of what is inside it.
  const onOwn = (event, listener) => on(event, (content) => content.id === id && listener(content));
  const instance = () => run.instanceOf(environment);
  const scope = (content) => ({ element: id, environment, content });

  if (activity.isMultiInstance) {
    listenToLoop(activity, (content) => {
      run.iterations.set(wholeOf(content), (run.iterations.get(wholeOf(content)) ?? 0) + 1);
      run.record(instance(), id, content);
    });
  }
  onOwn('activity.enter', ({ executionId }) => {
    run.entered.set(executionId, run.entered.size);
    const { copies, variables } = activity.isSubProcess ? instance() : {};
    copies?.set(id, copies.get(parent.id) ?? variables);
    // A start event that has a form waits to be signalled.
    if (run.passesOver(activity)) activity.broker.publish('format', 'run.form', { form: {} });
    run.host.schedule?.pause(activity, run);
  });
  onOwn('activity.consumed', (content) => {
    run.consumed++;
    const payload = run.takePayload();
    if (!payload) return;
    const outputs = outputsOf(activity).map(variableOf);
    if (Object.keys(payload).some((name) => !outputs.includes(name))) run.assists.add('store-payload');
    run.results.set(content.executionId, run.write(scope(content), payload));
  });
  let repeats = 0;
  on('activity.timeout', ({ repeat, timeout }) => {
    repeats = repeat === -1 && timeout <= 0 ? repeats + 1 : 0;
    if (repeats > REPEAT_LIMIT)
      run.abandon(`the endless cycle of '${id}' is due again at once, each time that it fires`);
  });
  if (type === 'bpmn:CallActivity')
    onOwn('activity.call', (content) => run.call(content, argumentsOf(content)));
  on(
    'execute.completed',
    (content) => content.output && Object.assign(content.output, resultOf(content)),
    'execution',
  );
  onOwn('activity.execution.completed', ({ output }) => {
    if (outputsOf(activity).length) instance().written = true;
    const { loopDataOutputRef: list, outputDataItem: item } = loopOf(activity) ?? {};
    if (!list || !item) return;
    // The engine gathers the iterations' results in order, and leaves it to the host to keep them.
    run.assists.add('store-loop-output');
    const results = Array.from(output, (each) => each?.locals?.[variableOf(item)] ?? null);
    run.write(scope(), { [variableOf(list)]: results });
  });

  function argumentsOf(content) {
    const variables = new Variables(environment, content);
    const names = inputsOf(content).map(variableOf);
    return {
      caller: instance(),
      variables: Object.fromEntries(names.map((name) => [name, variables.find(name).get()])),
    };
  }

  /** What fills the data outputs of a receive task or a call activity. */
  function resultOf(content) {
    const callee = run.calls.get(content.executionId)?.callee;
    if (!callee) return run.results.get(content.executionId);
    const names = outputsOf(activity).map(variableOf);
    const results = Object.entries(callee.variables).filter(([name]) => names.includes(name));
    if (results.length) run.assists.add('pass-call-data');
    return new Variables(environment, content).assign(structuredClone(Object.fromEntries(results)));
  }
}
