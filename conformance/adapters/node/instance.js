// One run of one process, on an engine of its own: driving it, and seeing what it does.
import { Refusal } from './refusal.js';
import { scripts } from './scripts.js';

const HOLDERS = [
  'bpmn:UserTask',
  'bpmn:ReceiveTask',
  'bpmn:IntermediateCatchEvent',
  'bpmn:EventBasedGateway',
];

/** The running activities, those inside sub-processes included. */
function running(apis) {
  return apis.flatMap((api) => {
    if (!api.owner.isSubProcess) return [api];
    return [api, ...running(api.getPostponed().filter((inner) => inner.owner.parent.id === api.owner.id))];
  });
}

export class Instance {
  state = 'active';
  completed = [];
  written = false;
  consumed = 0;

  constructor(name, process, model, variables) {
    Object.assign(this, { name, process, model, variables });
  }

  async start(Engine, onThrow) {
    // The engine copies `variables` shallowly into each scope, so one object under it is shared by all.
    const engine = new Engine({
      sourceContext: this.model.source,
      scripts: scripts((variables) => this.write(variables)),
      variables: { data: this.variables },
    });
    [this.definition] = await engine.getDefinitions();
    const on = (event, listener) =>
      this.definition.broker.subscribeTmp('event', event, (_, { content }) => listener(content), {
        noAck: true,
      });
    let terminated = false;
    on('activity.end', ({ id }) => this.completed.push(id));
    on('activity.consumed', () => this.consumed++);
    on('activity.signal', ({ message }) => onThrow(message.name));
    on(
      'process.terminate',
      ({ id }) => (terminated ||= this.model.source.getActivityById(id).parent.id === this.process),
    );
    this.drive(() =>
      this.definition.run({ processId: this.process }, (error) => {
        this.failure = error?.message;
        this.state = error ? 'failed' : terminated ? 'terminated' : 'completed';
      }),
    );
  }

  /** The engine does all its work inside the call. A crash must not pass for a failure that a scenario expects. */
  drive(call) {
    if (this.state !== 'active') return;
    try {
      call();
    } catch (error) {
      [this.state, this.failure] = ['failed', `the engine threw ${error}`];
      throw new Refusal('engine', this.failure);
    }
    if (/Maximum call stack/.test(this.failure))
      throw new Refusal('engine', `${this.failure}; does the model loop?`);
  }

  write(variables) {
    Object.assign(this.variables, variables);
    this.written ||= Object.keys(variables).length > 0;
  }

  complete(element, variables) {
    const task = this.activities().find(
      ({ owner }) => owner.id === element && owner.type === 'bpmn:UserTask',
    );
    if (!task) throw new Refusal('not-waiting', `the user task '${element}' is not waiting`);
    this.write(variables);
    this.drive(() => task.signal());
  }

  /** The engine knows signals and messages by id. Returns whether anything was waiting. */
  deliver(type, name) {
    const before = this.consumed;
    for (const id of this.model.ids(type, name)) this.drive(() => this.definition.signal({ id }));
    return this.consumed > before;
  }

  /** Has each armed condition evaluated, in the order in which the engine lists them. Returns whether any is. */
  reEvaluate() {
    this.written = false;
    const armed = this.activities().filter(({ owner }) =>
      owner.eventDefinitions?.some(({ type }) => type === 'bpmn:ConditionalEventDefinition'),
    );
    for (const { owner } of armed) this.drive(() => this.definition.signal({ id: owner.id }));
    return armed.length > 0;
  }

  activities() {
    return this.state === 'active' ? running(this.definition.getPostponed()) : [];
  }

  waiting() {
    const holders = new Set(
      this.activities()
        .map(({ owner }) => owner)
        .filter(({ type }) => HOLDERS.includes(type)),
    );
    // The engine runs a gateway's arms alongside the gateway, whose token they share.
    const gateways = [...holders].filter(({ type }) => type === 'bpmn:EventBasedGateway');
    const arms = gateways.flatMap(({ outbound }) => outbound.map(({ targetId }) => targetId));
    return [...holders].flatMap(({ id, broker }) => {
      // An activity runs for one token at a time, and queues the others.
      const queued = broker
        .getQueue('inbound-q')
        .messages.filter(({ fields }) => fields.routingKey === 'flow.take');
      return arms.includes(id) ? [] : Array(1 + queued.length).fill(id);
    });
  }

  describe() {
    const { name, process, state, completed, variables, failure } = this;
    return { instance: name, process, state, completed, waiting: this.waiting(), variables, failure };
  }
}
