package adapter.flowable;

import adapter.Journal;
import java.util.SortedSet;
import java.util.TreeSet;
import org.flowable.bpmn.model.ConditionalEventDefinition;
import org.flowable.bpmn.model.EndEvent;
import org.flowable.bpmn.model.Event;
import org.flowable.bpmn.model.EventSubProcess;
import org.flowable.bpmn.model.FlowElement;
import org.flowable.bpmn.model.StartEvent;
import org.flowable.bpmn.model.SubProcess;
import org.flowable.bpmn.model.TerminateEventDefinition;
import org.flowable.common.engine.api.delegate.event.AbstractFlowableEventListener;
import org.flowable.common.engine.api.delegate.event.FlowableEngineEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEngineEventType;
import org.flowable.common.engine.api.delegate.event.FlowableEvent;
import org.flowable.engine.delegate.event.FlowableActivityEvent;
import org.flowable.engine.impl.util.ProcessDefinitionUtil;

/** Turns Flowable's engine events into journal entries. */
final class Recorder extends AbstractFlowableEventListener {
    /** Instances that began, wrote a variable or armed a conditional event since they were last evaluated. */
    final SortedSet<String> unevaluated = new TreeSet<>();

    /** Whether any node has started or completed since this was cleared. */
    boolean moved;

    private final Journal journal;

    Recorder(Journal journal) {
        this.journal = journal;
    }

    @Override
    public boolean isFailOnException() {
        return true;
    }

    @Override
    public void onEvent(FlowableEvent any) {
        if (!(any instanceof FlowableEngineEvent event && any.getType() instanceof FlowableEngineEventType type)) {
            return;
        }
        String instance = event.getProcessInstanceId();
        switch (type) {
            case PROCESS_CREATED -> {
                journal.created(instance, ProcessDefinitionUtil.getProcess(event.getProcessDefinitionId()).getId());
                needsEvaluation(instance);
            }
            case VARIABLE_CREATED, VARIABLE_UPDATED, ACTIVITY_CONDITIONAL_WAITING -> needsEvaluation(instance);
            case ACTIVITY_STARTED -> started(instance, node(event));
            case ACTIVITY_COMPLETED -> {
                moved = true;
                journal.completed(instance, ((FlowableActivityEvent) event).getActivityId());
            }
            case PROCESS_COMPLETED, PROCESS_COMPLETED_WITH_ERROR_END_EVENT,
                    PROCESS_COMPLETED_WITH_ESCALATION_END_EVENT, PROCESS_CANCELLED -> journal.ended(instance);
            case PROCESS_COMPLETED_WITH_TERMINATE_END_EVENT -> {
                journal.terminated(instance);
                journal.ended(instance);
            }
            default -> { }
        }
    }

    private void started(String instance, FlowElement node) {
        moved = true;
        if (node instanceof EndEvent end && has(end, TerminateEventDefinition.class)) {
            // TerminateEndEventActivityBehavior reports no completion, of itself or of the sub-process it ends.
            journal.completed(instance, end.getId());
            if (end.getSubProcess() != null) {
                journal.completed(instance, end.getSubProcess().getId());
            }
        } else if (node instanceof SubProcess scope && hasConditionalHandler(scope)) {
            needsEvaluation(instance); // Such a start event is armed without an event of its own.
        }
    }

    private void needsEvaluation(String instance) {
        journal.onCommit(() -> unevaluated.add(instance));
    }

    private static FlowElement node(FlowableEngineEvent event) {
        return ProcessDefinitionUtil.getProcess(event.getProcessDefinitionId())
                .getFlowElement(((FlowableActivityEvent) event).getActivityId(), true);
    }

    private static boolean hasConditionalHandler(SubProcess scope) {
        return scope.getFlowElements().stream()
                .filter(EventSubProcess.class::isInstance)
                .flatMap(handler -> ((EventSubProcess) handler).getFlowElements().stream())
                .anyMatch(node -> node instanceof StartEvent start && has(start, ConditionalEventDefinition.class));
    }

    private static boolean has(Event event, Class<?> definition) {
        return event.getEventDefinitions().stream().anyMatch(definition::isInstance);
    }
}
