// The adapter's journal of one process instance, and what the engine shows of it.
import { runsOf } from './loops.js';
import { Refusal } from './refusal.js';
import { Variables, variablesOf } from './variables.js';

const HOLDERS = [
  'bpmn:UserTask',
  'bpmn:ReceiveTask',
  'bpmn:IntermediateCatchEvent',
  'bpmn:EventBasedGateway',
];

/** The engine starts the target of a link with its scope, to listen for the source. No token is there. */
function holdsToken({ type, eventDefinitions = [] }) {
  return HOLDERS.includes(type) && !eventDefinitions.some((each) => each.type === 'bpmn:LinkEventDefinition');
}

function isCompletedById({ type, behaviour }) {
  return type === 'bpmn:UserTask' || (type === 'bpmn:ReceiveTask' && !behaviour.messageRef);
}

/** The running activities, those inside sub-processes included. */
function running(apis) {
  return apis.flatMap((api) => {
    if (!api.owner.isSubProcess) return [api];
    return [api, ...running(api.getPostponed().filter((inner) => inner.owner.parent.id === api.owner.id))];
  });
}

/** The tokens that have reached an activity, and not begun it. */
function queuedAt({ broker }) {
  const { messages } = broker.getQueue('inbound-q');
  return messages.filter(({ fields }) => ['flow.take', 'association.take'].includes(fields.routingKey));
}

export class Instance {
  completed = [];
  written = false;
  copies = new Map(); // By sub-process: the variables that the engine would give it, left to itself.

  /** `engineProcess` is set when it begins, and again after each restart. */
  constructor(run, name, process, caller) {
    Object.assign(this, { run, name, process, caller });
  }

  get state() {
    if (this.run.failure && (!this.caller || !this.outcome || this.erred)) return 'failed';
    return this.outcome ?? 'active';
  }

  get variables() {
    return this.engineProcess ? variablesOf(this.engineProcess) : {};
  }

  /** Oldest first. The engine's own order changes with a restart. */
  activities() {
    if (this.state !== 'active') return [];
    const age = ({ owner }) => this.run.entered.get(owner.executionId) ?? 0;
    return running(this.engineProcess.getPostponed()).sort((one, other) => age(one) - age(other));
  }

  /** The first of the engine's runs of that element, in that iteration if one is given. */
  task(element, iteration) {
    const found = this.runsOf(element).find(
      ({ owner, environment, content }) =>
        isCompletedById(owner) &&
        (!iteration || new Variables(environment, content).iteration?.content.index === iteration - 1),
    );
    if (!found) throw new Refusal('not-waiting', `the task '${element}' is not waiting`);
    return found;
  }

  runsOf(element) {
    return this.activities()
      .filter(({ owner }) => this.run.model.originalId(owner.id) === element)
      .flatMap(runsOf);
  }

  waiting(activities) {
    const holders = new Map(
      activities.filter(({ owner }) => holdsToken(owner)).map((api) => [api.owner, runsOf(api).length]),
    );
    // The engine runs a gateway's arms alongside the gateway, whose token they share.
    const gateways = [...holders.keys()].filter(({ type }) => type === 'bpmn:EventBasedGateway');
    const arms = gateways.flatMap(({ outbound }) => outbound.map(({ targetId }) => targetId));
    return [...holders].flatMap(([activity, runs]) => {
      if (arms.includes(activity.id)) return [];
      // An activity runs for one token at a time, and queues the others.
      const queued = queuedAt(activity);
      if (queued.length) this.run.assists.add('count-queued-tokens');
      return Array(runs + queued.length).fill(this.run.model.originalId(activity.id));
    });
  }

  /** Only a parallel gateway joins. */
  atJoins(activities) {
    if (this.state !== 'active') return [];
    const inner = activities.filter(({ owner }) => owner.isSubProcess);
    const runs = [...new Set(inner.flatMap(({ owner }) => owner.execution?.source?.executions ?? []))];
    return [this.engineProcess, ...runs]
      .flatMap((scope) => scope.getActivities())
      .filter(({ type }) => type === 'bpmn:ParallelGateway')
      .flatMap((join) => queuedAt(join).map(() => this.run.model.originalId(join.id)));
  }

  describe(instances) {
    const { name, process, state, completed, variables, caller } = this;
    const activities = this.activities();
    const atJoins = this.atJoins(activities);
    return {
      ...{ instance: name, process, state, completed, waiting: this.waiting(activities), variables },
      ...(atJoins.length && { at_joins: atJoins }),
      ...(caller && { parent: instances.indexOf(caller) }),
      ...(state === 'failed' && { failure: this.run.failure }),
    };
  }
}
