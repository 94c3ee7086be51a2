// Driving one engine, which runs one instance and the processes that it calls.
import { isDeepStrictEqual } from 'node:util';

import { exitIfOurs } from './crashing.js';
import { Instance } from './instance.js';
import { extensions } from './listening.js';
import { countersOf, runsOf, variableOf, wholeOf } from './loops.js';
import { Deadlock, Refusal } from './refusal.js';
import { expressions, scripts } from './scripts.js';
import { holdsKey, inputsOf, processOf, Variables } from './variables.js';

function awaits({ behaviour, eventDefinitions = [] }, id) {
  return behaviour.messageRef?.id === id || eventDefinitions.some(({ reference }) => reference?.id === id);
}

/** Each call activity on the way out wraps its callee's error in one that says nothing. */
function causeOf(error) {
  return error.inner?.error ? causeOf(error.inner.error) : error.message || String(error);
}

export class Run {
  instances = new Map(); // By the engine's id for each run of a process.
  entered = new Map(); // These four are by its id for each run of an activity.
  iterations = new Map();
  calls = new Map();
  results = new Map();
  progress = 0;
  consumed = 0;

  /** If it is `triggered`, the process's plain start events are passed over. */
  constructor(host, model, { name = null, process, variables = {}, triggered }) {
    Object.assign(this, { host, model, assists: host.assists, firstVariables: variables, triggered });
    this.root = new Instance(this, name, process);
  }

  get isOver() {
    return Boolean(this.failure) || [...this.instances.values()].every(({ outcome }) => outcome);
  }

  async start() {
    await this.#load(this.#newEngine({ sourceContext: this.model.source }));
    this.drive(() => this.definition.run({ processId: this.root.process }, (error) => this.#ended(error)));
  }

  /** The saved text holds the model and the variables too, so nothing of the old engine is left. */
  async restart() {
    const saving = this.engine.getState().then(JSON.stringify);
    const saved = await saving.catch((error) => {
      throw new Refusal('engine', `the engine cannot save its state: ${error}`);
    });
    this.dropTimers();
    const engine = this.#newEngine();
    this.drive(() => engine.recover(JSON.parse(saved)));
    await this.#load(engine);
    const recovered = new Map(this.definition.getRunningProcesses().map((each) => [each.executionId, each]));
    for (const [id, instance] of this.instances) {
      if (recovered.has(id)) instance.engineProcess = recovered.get(id);
      else instance.outcome ??= 'terminated';
    }
    this.drive(() => this.definition.resume((error) => this.#ended(error)));
  }

  dropTimers() {
    const { timers } = this.engine.environment;
    for (const timer of [...timers.executing]) timers.clearTimeout(timer);
  }

  #newEngine(options) {
    const { Engine, builtInExpressions } = this.host;
    return new Engine({
      scripts: scripts(this),
      expressions: expressions(this, builtInExpressions),
      extensions: extensions(this),
      settings: { enableDummyService: true }, // A send task is a service task to the engine.
      ...options,
    });
  }

  async #load(engine) {
    this.engine = engine;
    [this.definition] = await engine.getDefinitions();
  }

  #ended(error) {
    if (error) this.failure = causeOf(error);
  }

  /** The engine does all its work inside the call. A crash must not pass for a failure that a scenario expects. */
  drive(call) {
    if (this.failure) return;
    try {
      call();
    } catch (error) {
      exitIfOurs(error);
      this.failure = `the engine threw ${error}`;
      throw new Refusal('engine', this.failure);
    }
    if (/Maximum call stack/.test(this.failure))
      throw new Refusal('engine', `${this.failure}; does the model loop?`);
  }

  /** Called from inside an engine that will never return. Only an exception gets out of it. */
  abandon(evidence) {
    this.failure = evidence;
    throw (this.host.deadlock = new Deadlock(evidence));
  }

  /** Reports the assist if `action` had any effect, even one that ended in an error. */
  assisting(assist, action) {
    const progress = () => [this.isOver, this.progress, this.consumed];
    const before = progress();
    try {
      action();
    } finally {
      if (!isDeepStrictEqual(before, progress())) this.assists.add(assist);
    }
  }

  instanceOf(environment) {
    return this.instances.get(processOf(environment).executionId);
  }

  passesOver({ type, eventDefinitions, environment, parent }) {
    const isPlainStart = type === 'bpmn:StartEvent' && !eventDefinitions && parent.id === this.root.process;
    return Boolean(this.triggered) && isPlainStart && this.instanceOf(environment) === this.root;
  }

  /** Not before the trigger has come: a discard that reaches an end event takes the waiting starts with it. */
  dropPlainStarts() {
    const held = this.root.activities().filter(({ owner }) => this.passesOver(owner));
    this.drive(() => held.forEach((start) => start.discard()));
  }

  call({ executionId }, call) {
    if (!this.calls.has(executionId)) this.calls.set(executionId, call);
  }

  /** The engine starts a callee with no variables. */
  begin(process, from) {
    const call = this.calls.get(from?.executionId);
    const instance = this.instances.size ? new Instance(this, null, process.id, call?.caller) : this.root;
    instance.engineProcess = process;
    this.instances.set(process.executionId, instance);
    process.environment.variables.data = {};
    const variables = instance === this.root ? this.firstVariables : (call?.variables ?? {});
    new Variables(process.environment).assign(structuredClone(variables));
    if (call) call.callee = instance;
    if (call && Object.keys(variables).length) this.assists.add('pass-call-data');
    if (instance !== this.root) this.host.list(instance);
  }

  record(instance, id, content = {}) {
    const element = this.model.originalId(id);
    instance.completed.push(element);
    if (this.triggered && !this.progress) this.host.atRest(() => this.dropPlainStarts());
    this.progress++;
    this.host.list(instance);
    const variables = Object.fromEntries(inputsOf(content).map((each) => [variableOf(each), each.value]));
    for (const { keyedBy, ...route } of this.model.messagesFrom(instance.process, element)) {
      const key = Object.fromEntries(keyedBy.map((name) => [name, instance.variables[name]]));
      this.host.post({ ...route, key, variables: structuredClone(variables) }, this);
    }
  }

  reader(scope) {
    const variables = new Variables(scope.environment, scope.content);
    return (name) => {
      const variable = variables.find(name);
      if (variable.isAbsent) return this.#counter(name, variables.iteration);
      if (variable.isShared) this.#touched(scope, name, variable.get());
      return variable.get();
    };
  }

  #counter(name, iteration) {
    const counters = iteration
      ? countersOf(iteration, this.iterations.get(wholeOf(iteration.content)) ?? 0)
      : {};
    if (!Object.hasOwn(counters, name)) throw new ReferenceError(`${name} is not defined`);
    this.assists.add('loop-counters');
    return counters[name];
  }

  /** One commit. Returns what the engine should get as the result of the activity. */
  write(scope, values) {
    const variables = new Variables(scope.environment, scope.content);
    for (const [name, value] of Object.entries(values)) {
      if (variables.find(name).isShared) this.#touched(scope, name, value);
      this.instanceOf(scope.environment).written = true;
    }
    return variables.assign(values);
  }

  /** Told of each value that the condition or script of an element reads or writes. */
  #touched({ element, environment }, name, value) {
    const copy = element && this.instanceOf(environment).copies.get(this.model.scopeOf(element));
    if (copy && !isDeepStrictEqual(copy[name], value)) this.assists.add('sub-process-variables');
  }

  set(instance, variables) {
    this.write({ environment: instance.engineProcess.environment }, variables);
  }

  complete(task, variables) {
    const result = this.write(task, variables);
    this.drive(() => task.signal(result));
  }

  /** `task.fail` sends the same message, but puts the error where the task does not look for its code. */
  fail(task, code, variables) {
    this.write(task, variables);
    this.drive(() => task.sendApiMessage('error', { code, message: `error ${code}` }));
  }

  broadcast(name) {
    this.#deliver(this.definition, [...this.instances.values()], this.model.ids('bpmn:Signal', name));
  }

  /** Returns whether anything was waiting. The variables are written as it is caught. */
  receive(instance, { name, key = {}, variables = {} }) {
    const ids = this.model.ids('bpmn:Message', name);
    if (Object.keys(key).length) {
      this.assists.add('correlate-by-query');
      const waits = instance.activities().filter(({ owner }) => ids.some((id) => awaits(owner, id)));
      const wait = waits.flatMap(runsOf).find((each) => holdsKey(each, key));
      if (wait) this.complete(wait, variables);
      return Boolean(wait);
    }
    this.payload = variables;
    try {
      return this.#deliver(instance.engineProcess, [instance], ids);
    } finally {
      this.takePayload();
    }
  }

  takePayload() {
    const { payload } = this;
    this.payload = undefined;
    return payload;
  }

  /** The engine knows signals and messages by id. */
  #deliver(receiver, instances, [first, ...namesakes]) {
    const before = this.consumed;
    const signal = (id) => this.isOver || this.drive(() => receiver.signal({ id }));
    // Chosen now, or a catch that is reached because of the first id would get the same signal again.
    const awaited = namesakes.filter((id) =>
      instances.some((each) => each.activities().some(({ owner }) => awaits(owner, id))),
    );
    if (first) signal(first);
    this.assisting('match-by-name', () => awaited.forEach(signal));
    return this.consumed > before;
  }

  /** Has each armed condition evaluated, oldest first. */
  reEvaluate(instance) {
    instance.written = false;
    const armed = instance
      .activities()
      .filter(({ owner }) =>
        owner.eventDefinitions?.some(({ type }) => type === 'bpmn:ConditionalEventDefinition'),
      );
    const signal = ({ owner: { id } }) =>
      instance.state === 'active' && this.drive(() => instance.engineProcess.signal({ id }));
    this.assisting('re-evaluate', () => armed.forEach(signal));
  }
}
