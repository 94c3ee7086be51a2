package adapter.flowable;

import adapter.Journal;
import java.util.SortedSet;
import java.util.TreeSet;
import org.flowable.bpmn.model.EndEvent;
import org.flowable.bpmn.model.FlowElement;
import org.flowable.bpmn.model.Process;
import org.flowable.bpmn.model.TerminateEventDefinition;
import org.flowable.common.engine.api.delegate.event.AbstractFlowableEventListener;
import org.flowable.common.engine.api.delegate.event.FlowableEngineEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEngineEventType;
import org.flowable.common.engine.api.delegate.event.FlowableEntityEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEvent;
import org.flowable.engine.delegate.event.FlowableActivityEvent;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.engine.impl.util.ProcessDefinitionUtil;
import org.flowable.eventsubscription.service.impl.persistence.entity.CompensateEventSubscriptionEntity;

/** Turns Flowable's engine events into journal entries. */
final class Recorder extends AbstractFlowableEventListener {
    static final String INFER_COMPLETION = "infer-completion";

    /** Instances that have written a variable since they were last evaluated. */
    final SortedSet<String> unevaluated = new TreeSet<>();

    /** Whether the engine has reported anything, if only a token's removal, since this was cleared. */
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
        moved = true;
        if (any.getType() == FlowableEngineEventType.ENTITY_CREATED
                && ((FlowableEntityEvent) any).getEntity() instanceof CompensateEventSubscriptionEntity undo) {
            undo.setCreated(journal.nextCompletionTime());
        }
        if (!(any instanceof FlowableEngineEvent event
                && any.getType() instanceof FlowableEngineEventType type)) {
            return;
        }
        String instance = event.getProcessInstanceId();
        switch (type) {
            case PROCESS_CREATED -> journal.created(instance, processOf(event).getId(), callerOf(event));
            case VARIABLE_CREATED, VARIABLE_UPDATED -> journal.onCommit(() -> unevaluated.add(instance));
            case ACTIVITY_STARTED -> started(instance, processOf(event).getFlowElement(nodeOf(event), true));
            case ACTIVITY_COMPLETED -> journal.completed(instance, nodeOf(event));
            case PROCESS_COMPLETED -> journal.ranOut(instance);
            case PROCESS_COMPLETED_WITH_TERMINATE_END_EVENT -> journal.terminated(instance);
            // No other event will do: one says "completed" of a called instance that only escalates.
            case ENTITY_DELETED -> {
                if (((FlowableEntityEvent) event).getEntity() instanceof ExecutionEntity execution
                        && execution.isProcessInstanceType()) {
                    journal.ended(instance);
                }
            }
            default -> { }
        }
    }

    private void started(String instance, FlowElement node) {
        if (node instanceof EndEvent end && terminates(end)) {
            // Flowable reports no completion of this event, or of the sub-process that it ends.
            journal.onCommit(() -> journal.assisted(INFER_COMPLETION));
            journal.completed(instance, end.getId());
            if (end.getSubProcess() != null) {
                journal.completed(instance, end.getSubProcess().getId());
            }
        }
    }

    /** The engine reads only an event's first definition. */
    private static boolean terminates(EndEvent end) {
        return end.getEventDefinitions().stream().limit(1).anyMatch(TerminateEventDefinition.class::isInstance);
    }

    private static Process processOf(FlowableEngineEvent event) {
        return ProcessDefinitionUtil.getProcess(event.getProcessDefinitionId());
    }

    private static String callerOf(FlowableEngineEvent created) {
        var call = ((ExecutionEntity) ((FlowableEntityEvent) created).getEntity()).getSuperExecution();
        return call == null ? null : call.getProcessInstanceId();
    }

    private static String nodeOf(FlowableEngineEvent event) {
        return ((FlowableActivityEvent) event).getActivityId();
    }
}
