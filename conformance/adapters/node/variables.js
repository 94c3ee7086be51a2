// Finds each variable where the engine keeps it: in an activity's message, or in a scope's environment.
import { isDeepStrictEqual } from 'node:util';

import { loopOf, variableOf } from './loops.js';

const contexts = new WeakMap(); // By environment.

/** The engine gives a sub-process a copy of the variables. Here it keeps its own data objects, and shares the rest. */
export function adopt(context) {
  const { environment, owner, definitionContext } = context;
  if (contexts.has(environment)) return;
  contexts.set(environment, context);
  if (!owner?.isSubProcess) return;
  const outer = owner.environment.variables.data;
  const recovered = environment.variables.data;
  const own = Object.fromEntries(
    definitionContext.getDataObjects(owner.id).map(({ id }) => [id, recovered[id]]),
  );
  const holder = (key) => (Object.hasOwn(own, key) ? own : outer);
  environment.variables.data = new Proxy(own, {
    get: (_, key) => holder(key)[key],
    set: (_, key, value) => Reflect.set(holder(key), key, value),
  });
}

export function processOf(environment) {
  const { owner } = contexts.get(environment);
  return owner.isSubProcess ? processOf(owner.environment) : owner;
}

/** A process's own variables, by name. */
export function variablesOf(process) {
  const { data = {} } = process.environment.variables;
  const entries = Object.entries(data).flatMap(([key, value]) => {
    const declared = process.context.definitionContext.getDataObjectById(key);
    if (!declared) return [[key, value]];
    return declared.parent.id === process.id ? [[declared.name, value]] : [];
  });
  // The engine has `undefined` for a data object with no value, and loses that key in a restart.
  const unset = process.context.definitionContext.getDataObjects(process.id).map(({ name }) => [name, null]);
  return Object.fromEntries([...unset, ...entries.filter(([, value]) => value !== undefined)]);
}

export function holdsKey({ environment, content }, key) {
  const variables = new Variables(environment, content);
  return Object.entries(key).every(([name, value]) => isDeepStrictEqual(variables.find(name).get(), value));
}

export function inputsOf({ ioSpecification }) {
  return ioSpecification?.dataInputs ?? [];
}

export function outputsOf({ behaviour }) {
  return behaviour.ioSpecification?.behaviour.dataOutputs ?? behaviour.dataOutputs ?? [];
}

/** One run of an activity. What it writes to its own variables is gathered in `output`. */
class Visit {
  constructor(activity, content, output) {
    Object.assign(this, { activity, content, output });
    this.loop = content.index === undefined || content.isRootScope ? undefined : loopOf(activity);
  }

  find(name) {
    const { activity, content, output, loop } = this;
    const named = (each) => each && variableOf(each) === name;
    const dataOutput = outputsOf(activity).find(named);
    const property = Object.values(content.properties ?? {}).find(named);
    const given = named(loop?.inputDataItem)
      ? { value: content.item }
      : (inputsOf(content).find(named) ?? property);
    if (!given && !dataOutput && !named(loop?.outputDataItem)) return undefined;
    return {
      get: () => (Object.hasOwn(output.locals ?? {}, name) ? output.locals[name] : given?.value) ?? null,
      set(value) {
        output.locals = { ...output.locals, [name]: value };
        if (property) output.properties = { ...output.properties, [property.id]: { value } };
        if (!dataOutput) return;
        const others = output.ioSpecification?.dataOutputs.filter(({ id }) => id !== dataOutput.id) ?? [];
        output.ioSpecification = { dataOutputs: [...others, { id: dataOutput.id, value }] };
      },
    };
  }
}

/** The variables that one element sees. `content` is the engine's message for that run of it, if any. */
export class Variables {
  output = {}; // What the engine takes as the result of the activity.

  constructor(environment, content) {
    const context = contexts.get(environment);
    const activity = content && context.getActivityById(content.id);
    this.data = environment.variables.data;
    this.outermost = processOf(environment).environment.variables.data;
    this.scopes = [];
    this.own = activity ? new Visit(activity, content, this.output) : undefined;
    for (let each = context; each; each = each.owner.isSubProcess && contexts.get(each.owner.environment)) {
      const { owner, environment: inside } = each;
      this.scopes.push({
        dataObjects: context.definitionContext.getDataObjects(owner.id),
        visit: owner.isSubProcess ? new Visit(owner, inside.variables.content, inside.output) : undefined,
      });
    }
  }

  /** The visit that is an iteration of the innermost loop. */
  get iteration() {
    return [this.own, ...this.scopes.map(({ visit }) => visit)].find((visit) => visit?.loop);
  }

  /** The nearest variable of that name, or else the process's, which may not exist yet. */
  find(name) {
    let found = this.own?.find(name);
    for (const { dataObjects, visit } of this.scopes) {
      const declared = dataObjects.find((each) => each.name === name);
      found ??= declared ? this.#shared(declared.id) : visit?.find(name);
    }
    return found ?? { ...this.#shared(name), isAbsent: !Object.hasOwn(this.outermost, name) };
  }

  assign(variables) {
    for (const [name, value] of Object.entries(variables)) this.find(name).set(value);
    return this.output;
  }

  #shared(key) {
    return { isShared: true, get: () => this.data[key] ?? null, set: (value) => (this.data[key] = value) };
  }
}
