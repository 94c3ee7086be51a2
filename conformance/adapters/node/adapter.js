// The protocol's operations. An engine runs one instance, so what joins instances is here.
import FakeTimers from '@sinonjs/fake-timers';

import { File, Model } from './model.js';
import { LimitReached, Refusal } from './refusal.js';
import { Run } from './run.js';
import { Schedule } from './schedule.js';
import { holdsKey } from './variables.js';

export const OPERATIONS = `hello reset deploy start complete fail set signal message correlate advance restart
  observe`.split(/\s+/);

const CAPABILITIES = `conditional signal message timer repeating-timer boundary non-interrupting event-gateway
  sub-process event-sub-process signal-start signal-end terminate multiple-definitions script set
  inclusive-gateway transaction ad-hoc-sub-process link error escalation compensate cancel parallel-multiple
  fail standard-loop multi-instance loop-output call-activity data-association address iteration receive-by-id
  message-payload correlate message-start message-throw message-flow calendar timer-start timer-expression
  restart schedule`.split(/\s+/);
const ASSISTS =
  `re-evaluate sub-process-variables loop-counters store-loop-output store-payload pass-call-data
  carry-signals carry-messages correlate-by-query start-on-signal start-on-message start-on-timer run-long-timers
  match-by-name count-queued-tokens`.split(/\s+/);
const ROUND_LIMIT = 250;
const PAUSE_LIMIT = 100_000;
const LONGEST_TIMEOUT = 2 ** 31 - 2; // In milliseconds: under 25 days.

function milliseconds(duration) {
  const parts = /^P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/.exec(duration);
  if (!parts) throw new Refusal('engine', `'${duration}' is not an ISO 8601 duration in weeks, days or less`);
  return Math.round(
    [604800, 86400, 3600, 60, 1].reduce((sum, unit, at) => sum + unit * (parts[at + 1] ?? 0), 0) * 1000,
  );
}

export class Adapter {
  constructor(Engine, version) {
    Object.assign(this, { Engine, version });
    this.clock = FakeTimers.install({
      now: Date.UTC(2030, 0, 1),
      toFake: ['Date', 'setTimeout', 'clearTimeout'],
      shouldClearNativeTimers: true, // The engine clears a timer that has fired, which would log a warning.
    });
    this.reset({});
  }

  hello() {
    const { version } = this;
    return {
      name: 'bpmn-engine',
      version,
      dialect: 'javascript',
      plain_tasks: true,
      extensions: [],
      capabilities: CAPABILITIES,
      assists: ASSISTS,
    };
  }

  reset({ seed }) {
    this.clock.reset();
    this.deployed = new Map(); // These two are by process.
    this.models = new Map();
    this.instances = new Set();
    this.standingBy = new Set(); // Each waits at a timer start event, and is no instance until that fires.
    this.pending = [];
    this.deadlock = undefined;
    this.assists = new Set();
    this.schedule = seed ? new Schedule(seed) : undefined;
  }

  async deploy({ xml }) {
    const file = await File.read(this.Engine, xml);
    this.builtInExpressions ??= new this.Engine().environment.expressions;
    this.models.clear();
    if (file.keys.size) this.assists.add('correlate-by-query');
    for (const process of file.processes) this.deployed.set(process, file);
    for (const run of this.standingBy) {
      if (!file.processes.includes(run.root.process)) continue;
      run.dropTimers();
      this.standingBy.delete(run);
    }
    for (const process of file.processes.filter((each) => file.startsOnTimer(each))) {
      const run = await this.#newRun({ process, triggered: true });
      this.standingBy.add(run);
      await run.start();
    }
    await this.#settle();
  }

  async start({ process, instance, variables }) {
    if (!this.deployed.has(process))
      throw new Refusal('engine', `there is no executable process '${process}'`);
    if ([...this.instances].some(({ name }) => name === instance)) {
      throw new Refusal('engine', `there is already an instance '${instance}'`);
    }
    await this.#create({ name: instance, process, variables });
    await this.#settle();
  }

  async complete({ element, iteration, variables = {}, ...address }) {
    const instance = this.#active(address);
    instance.run.complete(instance.task(element, iteration), variables);
    await this.#settle();
  }

  async fail({ element, iteration, code, variables = {}, ...address }) {
    const instance = this.#active(address);
    instance.run.fail(instance.task(element, iteration), code, variables);
    await this.#settle();
  }

  async set({ variables, ...address }) {
    const instance = this.#active(address);
    instance.run.set(instance, variables);
    await this.#settle();
  }

  async signal({ name }) {
    this.announce(name, null);
    await this.#settle();
  }

  async message({ name, variables, ...address }) {
    const instance = this.#active(address);
    await this.#expect(instance.run.receive(instance, { name, variables }), name);
  }

  async correlate({ name, key, variables }) {
    await this.#expect(await this.#publish({ name, key, variables }, null), name);
  }

  /** One timer at a time. The timer that marks the end is the newest, so it fires after any due with it. */
  async advance({ duration }) {
    const end = this.clock.now + milliseconds(duration);
    for (let arrived = false; !arrived;) {
      this.#setLongTimers();
      const mark = setTimeout(
        () => (arrived = this.clock.now === end),
        Math.min(end - this.clock.now, LONGEST_TIMEOUT),
      );
      try {
        this.clock.next();
      } catch (error) {
        throw new Refusal('engine', `the engine threw ${error}`);
      } finally {
        clearTimeout(mark);
      }
      await this.#settle();
    }
  }

  async restart() {
    for (const run of [...this.#running(), ...this.standingBy]) await run.restart();
    await this.#settle();
  }

  observe() {
    const listed = [...this.instances];
    const instances = listed.map((each) => each.describe(listed)); // This too may use an assist.
    return { instances, assists: [...this.assists].sort() };
  }

  list(instance) {
    if (this.standingBy.delete(instance.run)) {
      this.assists.add('start-on-timer');
      this.instances.add(instance.run.root);
    }
    this.instances.add(instance);
  }

  atRest(action) {
    this.pending.push(action);
  }

  /** The engine itself delivers a throw inside the thrower. */
  announce(name, thrower) {
    const others = this.#running().filter((each) => each !== thrower);
    this.atRest(() => this.#broadcast(name, others, Boolean(thrower) || others.length > 1));
  }

  post(message, sender) {
    this.atRest(() => (message.target ? this.#follow(message) : this.#publish(message, sender)));
  }

  async #expect(caught, name) {
    await this.#settle();
    if (!caught) throw new Refusal('not-waiting', `nothing is waiting for the message '${name}'`);
  }

  /** The assists act only while the engine is at rest: a call from one of its listeners would cut into a step. */
  async #settle() {
    for (const run of this.standingBy) if (run.failure) this.list(run.root);
    for (let pauses = 0; pauses < PAUSE_LIMIT; pauses++) {
      await this.#assist();
      if (!this.schedule?.release()) return;
    }
    throw new LimitReached(`the engine has not settled in ${PAUSE_LIMIT} tasks; does the model loop?`);
  }

  async #assist() {
    for (let round = 0; round < ROUND_LIMIT; round++) {
      const written = [...this.instances].filter((each) => each.written);
      for (const instance of written) instance.run.reEvaluate(instance);
      if (!written.length && !this.pending.length) return;
      for (const action of this.pending.splice(0)) await action();
    }
    this.pending = [];
    throw new LimitReached(`the engine has not settled in ${ROUND_LIMIT} rounds; does the model loop?`);
  }

  /** The engine lists a timer that is too long for `setTimeout`, and never sets it. */
  #setLongTimers() {
    for (const { engine } of [...this.#running(), ...this.standingBy]) {
      const { timers } = engine.environment;
      for (const timer of timers.executing) {
        const left = timer.expireAt - this.clock.now;
        if (timer.timerRef || left > LONGEST_TIMEOUT) continue;
        timer.timerRef = setTimeout(() => {
          this.assists.add('run-long-timers');
          timers.clearTimeout(timer);
          timer.callback(...timer.args);
        }, left);
      }
    }
  }

  async #broadcast(name, others, carried) {
    for (const run of others) {
      if (carried) run.assisting('carry-signals', () => run.broadcast(name));
      else run.broadcast(name);
    }
    for (const [process, file] of this.deployed) {
      if (!file.startsOn(process, 'signalRef', name)) continue;
      this.assists.add('start-on-signal');
      (await this.#create({ process })).broadcast(name);
    }
  }

  /** Offers a message to each instance in turn, oldest first. Returns whether anything took it. */
  async #publish({ name, key, variables }, sender) {
    const others = [...this.instances].filter(({ state, run }) => state === 'active' && run !== sender);
    if (others.some((each) => each.run.receive(each, { name, key, variables }))) {
      if (sender || others.length > 1) this.assists.add('carry-messages');
      return true;
    }
    for (const [process, file] of this.deployed) {
      if (!file.startsOn(process, 'messageRef', name)) continue;
      const run = await this.#createOnMessage(process);
      return run.receive(run.root, { name, variables });
    }
    return false;
  }

  /** Takes a message along its flow. */
  async #follow({ target: { processId: process, id }, key, variables }) {
    const waitsOf = (instance) => instance.runsOf(id).map((wait) => [instance, wait]);
    const waits = [...this.instances].filter((each) => each.process === process).flatMap(waitsOf);
    let found = waits.find(([, wait]) => wait.type !== 'bpmn:UserTask' && holdsKey(wait, key));
    if (
      !found &&
      this.deployed
        .get(process)
        ?.starts(process)
        .some((start) => start.id === id)
    ) {
      [found] = waitsOf((await this.#createOnMessage(process)).root);
    }
    if (!found) return;
    const [{ run }, wait] = found;
    this.assists.add('carry-messages');
    run.complete(wait, variables);
  }

  #createOnMessage(process) {
    this.assists.add('start-on-message');
    return this.#create({ process, triggered: true });
  }

  async #create(options) {
    const run = await this.#newRun(options);
    this.list(run.root);
    await run.start();
    return run;
  }

  async #newRun(options) {
    const { process } = options;
    if (!this.models.has(process))
      this.models.set(process, await Model.of(this.Engine, process, this.deployed));
    return new Run(this, this.models.get(process), options);
  }

  #running() {
    return [...new Set([...this.instances].map(({ run }) => run))].filter(({ isOver }) => !isOver);
  }

  #active({ instance: name, process, nth }) {
    const named = [...this.instances].filter((each) => each.name === name);
    const instance = name === null ? named.filter((each) => each.process === process)[nth - 1] : named[0];
    if (!instance) throw new Refusal('engine', `there is no instance '${name ?? `${process}#${nth}`}'`);
    if (instance.state !== 'active') throw new Refusal('not-waiting', `the instance has ${instance.state}`);
    return instance;
  }
}
