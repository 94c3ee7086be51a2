// The engine calls only processes of the same definition, so a caller's file and its callees' become one.
import BpmnModdle from 'bpmn-moddle';

import { partnersOf } from './pools.js';
import { Refusal } from './refusal.js';
import { OURS } from './scripts.js';

const moddle = new BpmnModdle();
const SHARED = ['bpmn:Signal', 'bpmn:Message', 'bpmn:Error', 'bpmn:Escalation'];
const VARIABLES = ['bpmn:Property', 'bpmn:DataInput', 'bpmn:DataOutput'];
// Any other file reaches the engine untouched.
const RESPELT =
  /callActivity|dataObject|putAssociation|LoopCharacteristics|messageFlow|<[\w:]*time\w+[^>]* language=/;

/** The engine skips a process that does not say that it is executable. If none in a file does, all are meant. */
export async function markedExecutable(xml) {
  const read = !xml.includes('isExecutable') && (await moddle.fromXML(xml.trim()).catch(() => {}));
  if (!read) return xml;
  const { rootElement: definitions } = read;
  for (const element of definitions.rootElements ?? []) {
    if (element.$type === 'bpmn:Process' && element.flowElements) element.isExecutable = true;
  }
  return (await moddle.toXML(definitions)).xml;
}

/** The file without its correlation, which the engine refuses, and the names in each message's key. */
export async function withoutKeys(xml) {
  const keys = new Map();
  const read = xml.includes('correlationProperty') && (await moddle.fromXML(xml.trim()).catch(() => {}));
  if (!read) return { xml, keys };
  const definitions = read.rootElement;
  for (const element of definitions.rootElements) {
    for (const { messageRef, messagePath } of element.correlationPropertyRetrievalExpression ?? []) {
      keys.set(messageRef?.name, [...(keys.get(messageRef?.name) ?? []), messagePath?.body ?? element.name]);
    }
    delete element.correlationKeys;
    delete element.correlationSubscriptions;
  }
  definitions.rootElements = definitions.rootElements.filter(
    ({ $type }) => $type !== 'bpmn:CorrelationProperty',
  );
  return { xml: (await moddle.toXML(definitions)).xml, keys };
}

/** The XML on which `process` runs, the id that each renamed element has in its own file, and its partner pools. */
export async function link(process, deployed) {
  const originalIds = new Map();
  const first = deployed.get(process);
  if (!RESPELT.test(first.xml)) return { xml: first.xml, originalIds };
  const files = new Set([first]);
  const linked = [];
  let definitions, partners;
  for (const file of files) {
    const { rootElement, elementsById } = await moddle.fromXML(file.xml.trim());
    const elements = Object.values(elementsById);
    partners ??= file.keys.size ? [] : partnersOf(process, elements);
    // The engine starts a process on a message only if it is not executable.
    for (const pool of partners) pool.isExecutable = false;
    const hasOwnFlows = file === first && partners.length;
    elements.push(...declareDataObjects(elements));
    for (const element of elements) {
      if (deployed.has(element.calledElement)) files.add(deployed.get(element.calledElement));
      const id = element.id;
      element.id = newId(element, [...files].indexOf(file));
      originalIds.set(element.id, id);
    }
    markExpressions(elements);
    elements.forEach(respellVendorsLoop);
    const earlier = [...linked];
    for (const element of rootElement.rootElements) {
      const twin = earlier.find((each) => isTwin(each, element));
      const superseded = element.$type === 'bpmn:Process' && (deployed.get(element.id) ?? file) !== file;
      if (twin) element.id = twin.id;
      else if (!superseded && (hasOwnFlows || element.$type !== 'bpmn:Collaboration')) linked.push(element);
    }
    definitions ??= rootElement;
  }
  Object.assign(definitions, { rootElements: linked, diagrams: [] });
  return { xml: (await moddle.toXML(definitions)).xml, originalIds, partners: partners.map(({ id }) => id) };
}

/** All the variables of a process are kept as its data objects are, so an association finds them there. */
function declareDataObjects(elements) {
  const made = new Map();
  const asDataObject = (end) => {
    const owner = end?.$parent.$type === 'bpmn:InputOutputSpecification' ? end.$parent.$parent : end?.$parent;
    if (owner?.$type !== 'bpmn:Process' || !VARIABLES.includes(end.$type)) return end;
    const name = end.name ?? end.id;
    const key = `${owner.id}-${name}`;
    if (!made.has(key)) {
      made.set(key, moddle.create('bpmn:DataObject', { id: key, name }));
      owner.flowElements.push(made.get(key));
    }
    return made.get(key);
  };
  for (const { dataInputAssociations = [], dataOutputAssociations = [] } of elements) {
    for (const each of dataInputAssociations) each.sourceRef &&= each.sourceRef.map(asDataObject);
    for (const each of dataOutputAssociations) each.targetRef = asDataObject(each.targetRef);
  }
  return [...made.values()];
}

function newId(element, fileNumber) {
  if (element.$type === 'bpmn:DataObject') {
    // The engine keeps its value under its id, beside the variables that nothing declares.
    element.name ??= element.id;
    return `data-${fileNumber}-${element.id}`;
  }
  return fileNumber && element.$type !== 'bpmn:Process' ? `file-${fileNumber}-${element.id}` : element.id;
}

/** Between files a trigger is known by its name or code, and within a definition by its id. */
function isTwin(one, other) {
  const identity = ({ errorCode, escalationCode, name }) => errorCode ?? escalationCode ?? name;
  if (one.$type !== other.$type) return false;
  return SHARED.includes(one.$type) ? identity(one) === identity(other) : one.id === other.id;
}

/** The engine would take these for plain text. Its own `${...}` and whole numbers are left to it. */
function markExpressions(elements) {
  for (const { loopCharacteristics: loop = {}, eventDefinitions = [] } of elements) {
    const times = eventDefinitions
      .flatMap(({ timeDuration, timeDate, timeCycle }) => [timeDuration, timeDate, timeCycle])
      .filter((time) => time?.language === 'javascript');
    for (const expression of [loop.loopCondition, loop.loopCardinality, loop.completionCondition, ...times]) {
      if (expression?.body && !/^\s*(\$\{|\d+\s*$)/.test(expression.body)) {
        expression.body = OURS + expression.body;
      }
    }
  }
}

/** Camunda and Flowable name the collection in attributes of the loop, and Zeebe in those of an extension. */
function respellVendorsLoop(activity) {
  const loop = activity.loopCharacteristics;
  if (!loop || loop.loopCardinality || loop.loopDataInputRef) return;
  const attributes = [loop.$attrs, ...(loop.extensionElements?.values ?? [])].flatMap(Object.entries);
  const given = Object.fromEntries(attributes.map(([key, value]) => [key.split(':').at(-1), value]));
  const collection = given.collection ?? given.inputCollection;
  if (!collection) return;
  const name = /^(?:[$#]\{|=)?\s*(\w+)\s*\}?$/.exec(collection)?.[1];
  if (!name) throw new Refusal('unsupported', `the engine reads no such expression as '${collection}'`);
  const input = (id, name) => moddle.create('bpmn:DataInput', { id: `${activity.id}-${id}`, name });
  loop.loopDataInputRef = input('collection', name);
  loop.inputDataItem = input('item', given.elementVariable ?? given.inputElement);
  activity.ioSpecification ??= moddle.create('bpmn:InputOutputSpecification');
  activity.ioSpecification.get('dataInputs').push(loop.loopDataInputRef);
}
