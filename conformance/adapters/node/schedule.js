// A seeded schedule. An extension may hold an activity at its start while it fetches something
// (bpmn-elements, docs/Extension.md, "Formatting"), and the other branches run on meanwhile.
const PAUSED = ['bpmn:Task', 'bpmn:ScriptTask', 'bpmn:ServiceTask', 'bpmn:SendTask'];

export class Schedule {
  #paused = [];

  constructor(seed) {
    this.state = seed;
  }

  pause(activity, run) {
    if (!PAUSED.includes(activity.type) || !this.#below(4)) return;
    const { broker } = activity;
    const endRoutingKey = 'run.pause.end';
    broker.publish('format', 'run.pause.start', { endRoutingKey });
    this.#paused.push(() => run.drive(() => broker.publish('format', endRoutingKey, {})));
  }

  /** Lets one go on. Returns whether there was one. */
  release() {
    const [resume] = this.#paused.splice(this.#below(this.#paused.length), 1);
    resume?.();
    return Boolean(resume);
  }

  /** Node has no seeded generator. This is Park and Miller's, stirred so that near seeds part at once. */
  #below(bound) {
    for (let round = 0; round < 3; round++)
      this.state = (((this.state % 2147483646) + 1) * 48271) % 2147483647;
    return Math.floor((this.state / 2147483647) * bound);
  }
}
