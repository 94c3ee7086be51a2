// The engine follows message flows only within one definition, and has no way to add an instance to one that runs.

function poolOf(element) {
  return !element || element.$type === 'bpmn:Process' ? element : poolOf(element.$parent);
}

function throwsMessage({ $type, eventDefinitions = [] }) {
  const throws = ['bpmn:IntermediateThrowEvent', 'bpmn:EndEvent'].includes($type);
  return throws && eventDefinitions.some((each) => each.$type === 'bpmn:MessageEventDefinition');
}

/**
 * The pools that the engine can start and serve by itself beside `process`: all the others that its flows join,
 * if nothing but those flows starts them. Or none, if any message of the file needs the adapter.
 */
export function partnersOf(process, elements) {
  const flows = elements.filter(
    ({ $type, sourceRef, targetRef }) =>
      $type === 'bpmn:MessageFlow' && poolOf(sourceRef) && poolOf(targetRef),
  );
  const senders = flows.map(({ sourceRef }) => sourceRef);
  const receivers = flows.map(({ targetRef }) => targetRef);
  const pools = new Set([...senders, ...receivers].map(poolOf));
  const partners = [...pools].filter(({ id }) => id !== process);
  const startsByFlow = ({ flowElements }) => {
    const starts = flowElements.filter(({ $type }) => $type === 'bpmn:StartEvent');
    return (
      starts.length && starts.every((start) => start.eventDefinitions?.length && receivers.includes(start))
    );
  };
  const needsAdapter =
    senders.some(({ dataInputAssociations }) => dataInputAssociations?.length) ||
    elements.some((each) => throwsMessage(each) && !senders.includes(each));
  return !needsAdapter && partners.length < pools.size && partners.every(startsByFlow) ? partners : [];
}
