// Loop markers. The engine's events tell only of the whole activity, and the protocol asks for each iteration.
import { OURS } from './scripts.js';

// Before the loop's own listeners, which would start the next iteration.
export const FIRST = { noAck: true, priority: 1000 };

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
  const completed = (_, { content }) => content.isRootScope || interrupted || onIteration(content);
  broker.subscribeTmp('execution', 'execute.completed', completed, FIRST);
}

/** The standard's attributes of a loop, as one iteration sees them. The engine has no variables for them. */
export function countersOf({ activity, content: { index, loopCardinality, isSequential } }, completed) {
  const loopCounter = index + 1;
  if (activity.behaviour.loopCharacteristics.type === 'bpmn:StandardLoopCharacteristics')
    return { loopCounter };
  return {
    loopCounter,
    numberOfInstances: loopCardinality,
    numberOfActiveInstances: (isSequential ? loopCounter : loopCardinality) - completed,
    numberOfCompletedInstances: completed,
  };
}

/** The engine's id for the run of a whole loop. That of an iteration adds its index. */
export function wholeOf({ executionId }) {
  return executionId.replace(/_\d+$/, '');
}

/** What can be signalled at a waiting activity: each of its iterations, or itself. */
export function runsOf(api) {
  return api.owner.isMultiInstance ? api.getExecuting() : [api];
}
