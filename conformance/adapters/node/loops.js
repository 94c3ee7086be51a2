// Loop markers. The engine's events tell only of the whole activity, and the protocol asks for each iteration.
import { OURS } from './scripts.js';

// Before the loop's own listeners, which would start the next iteration.
export const FIRST = { noAck: true, priority: 1000 };

const progress = new WeakMap(); // By activity: what its loop last said of itself.

export function loopOf({ behaviour }) {
  return behaviour?.loopCharacteristics?.behaviour;
}

/** A collection is the engine's `collection`, with no data input or output between it and its variable. */
export function respellLoop(activity) {
  const loop = loopOf(activity);
  if (!loop) return;
  if (loop.loopDataInputRef) loop.collection = OURS + variableOf(loop.loopDataInputRef);
  const declared = activity.behaviour.ioSpecification?.behaviour ?? {};
  declared.dataInputs &&= declared.dataInputs.filter(({ id }) => id !== loop.loopDataInputRef?.id);
  declared.dataOutputs &&= declared.dataOutputs.filter(({ id }) => id !== loop.loopDataOutputRef?.id);
}

export function variableOf({ id, name }) {
  return name ?? id;
}

/** Calls `onIteration` as each one completes. */
export function listenToLoop(activity, onIteration) {
  const { broker } = activity;
  let interrupted = false; // The iterations of a sub-process complete even then.
  broker.subscribeTmp('event', 'activity.enter', () => (interrupted = false), FIRST);
  broker.subscribeTmp('api', 'activity.discard.*', () => (interrupted = true), FIRST);
  const completed = (_, { content }) => content.isRootScope || interrupted || onIteration();
  broker.subscribeTmp('execution', 'execute.completed', completed, FIRST);
  broker.subscribeTmp('execution', 'execute.iteration.*', (_, { content }) => progress.set(activity, content), FIRST);
}

/** The standard's attributes of a loop, in its iteration `index`. The engine has no variables for them. */
export function countersOf(activity, index) {
  const loopCounter = index + 1;
  if (activity.behaviour.loopCharacteristics.type === 'bpmn:StandardLoopCharacteristics') return { loopCounter };
  const whole =
    progress.get(activity) ?? activity.execution.getPostponed().find(({ content }) => content.isRootScope).content;
  const between = whole.state === 'iteration.completed';
  return {
    loopCounter,
    numberOfInstances: whole.loopCardinality,
    numberOfActiveInstances: whole.isSequential ? Number(!between) : whole.running,
    numberOfCompletedInstances: whole.isSequential ? index + between : whole.index - whole.running - whole.discarded,
  };
}

/** What can be signalled at a waiting activity: each of its iterations, or itself. */
export function runsOf(api) {
  return api.owner.isMultiInstance ? api.getExecuting() : [api];
}
