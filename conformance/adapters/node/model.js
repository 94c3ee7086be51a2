// A BPMN file as the engine has read it, or the reason why it will not have it.
import { link, markedExecutable, withoutKeys } from './linking.js';
import { respellLoop } from './loops.js';
import { Refusal } from './refusal.js';

async function read(Engine, xml) {
  try {
    const [definition] = await new Engine({ source: xml }).getDefinitions();
    return definition.environment.options.source;
  } catch (error) {
    // The XML reader attaches its warnings to what it throws.
    const kind = error.warnings
      ? 'rejected'
      : /^Unknown activity type/.test(error.message)
        ? 'unsupported'
        : 'engine';
    throw new Refusal(kind, String(error));
  }
}

/** The names of the signals or messages that an element throws or catches. */
function namesOf({ behaviour }, reference) {
  const holders = [behaviour, ...(behaviour.eventDefinitions ?? []).map((each) => each.behaviour)];
  return holders.flatMap((each) => each[reference]?.name ?? []);
}

/** A file as it was deployed. */
export class File {
  static async read(Engine, original) {
    const { xml, keys } = await withoutKeys(await markedExecutable(original));
    return Object.assign(new File(), { xml, keys, source: await read(Engine, xml) });
  }

  get processes() {
    return this.source.getExecutableProcesses().map(({ id }) => id);
  }

  starts(process) {
    return this.source
      .getActivities(process)
      .filter(({ type, behaviour }) => type === 'bpmn:StartEvent' || behaviour.instantiate);
  }

  /** `reference` is `signalRef` or `messageRef`. */
  startsOn(process, reference, name) {
    return this.starts(process).some((start) => namesOf(start, reference).includes(name));
  }

  startsOnTimer(process) {
    return this.starts(process).some(({ behaviour }) =>
      behaviour.eventDefinitions?.some(({ type }) => type === 'bpmn:TimerEventDefinition'),
    );
  }

  /** What an element sends as it completes: along each of its message flows, or else by name. */
  messagesFrom(id) {
    const flows = this.source
      .getMessageFlows()
      .filter(({ source, target }) => source?.id === id && target?.id);
    const element = this.source.getActivityById(id);
    const throws = ['bpmn:SendTask', 'bpmn:IntermediateThrowEvent', 'bpmn:EndEvent'].includes(element?.type);
    const names = throws ? namesOf(element, 'messageRef') : [];
    const routes = flows.length
      ? flows.map(({ target }) => ({ target, name: names[0] }))
      : names.map((name) => ({ name }));
    return routes.map((route) => ({ ...route, keyedBy: this.keys.get(route.name) ?? [] }));
  }
}

/** What one engine runs: a process, with all that it can call or start by a message flow. */
export class Model {
  static async of(Engine, process, deployed) {
    const file = deployed.get(process);
    const { xml, originalIds, partners = [] } = await link(process, deployed);
    const source = xml === file.xml ? file.source : await read(Engine, xml);
    source.getActivities().forEach(respellLoop);
    const pools = partners.length ? [process, ...partners] : [];
    return Object.assign(new Model(), { source, originalIds, pools, files: new Map(deployed) });
  }

  /** What the adapter must carry as the element completes. Between its own `pools`, the engine does that. */
  messagesFrom(process, id) {
    const routes = this.files.get(process)?.messagesFrom(id) ?? [];
    return routes.filter(({ target }) => !(target && this.pools.includes(process)));
  }

  originalId(id) {
    return this.originalIds.get(id) ?? id;
  }

  ids(type, name) {
    const named = this.source.getActivities().filter((each) => each.type === type && each.name === name);
    return named.map(({ id }) => id);
  }

  scopeOf(id) {
    return (this.source.getActivityById(id) ?? this.source.getSequenceFlowById(id)).parent.id;
  }
}
