package adapter.operaton;

import adapter.Journal;
import org.operaton.bpm.engine.ActivityTypes;
import org.operaton.bpm.engine.delegate.ExecutionListener;
import org.operaton.bpm.engine.impl.bpmn.helper.BpmnProperties;
import org.operaton.bpm.engine.impl.bpmn.parser.AbstractBpmnParseListener;
import org.operaton.bpm.engine.impl.context.Context;
import org.operaton.bpm.engine.impl.event.EventType;
import org.operaton.bpm.engine.impl.persistence.entity.EventSubscriptionEntity;
import org.operaton.bpm.engine.impl.persistence.entity.ProcessDefinitionEntity;
import org.operaton.bpm.engine.impl.pvm.process.ActivityImpl;
import org.operaton.bpm.engine.impl.pvm.process.ScopeImpl;
import org.operaton.bpm.engine.impl.util.ClockUtil;
import org.operaton.bpm.engine.impl.util.xml.Element;

/** Puts listeners on each process and flow node, beside those that write Operaton's own history. */
final class Recorder extends AbstractBpmnParseListener {
    private final Journal journal;

    Recorder(Journal journal) {
        this.journal = journal;
    }

    @Override
    public void parseProcess(Element element, ProcessDefinitionEntity process) {
        listen(process, ExecutionListener.EVENTNAME_START, root -> {
            var call = root.getSuperExecution();
            journal.created(root.getId(), process.getKey(), call == null ? null : call.getProcessInstanceId());
        });
        listen(process, ExecutionListener.EVENTNAME_END, root -> {
            journal.ended(root.getProcessInstanceId());
            if (!root.isCanceled()) {
                journal.ranOut(root.getProcessInstanceId());
            }
        });
        listenInside(process);
    }

    private void listenInside(ScopeImpl scope) {
        for (ActivityImpl node : scope.getActivities()) {
            String type = node.getProperties().get(BpmnProperties.TYPE);
            boolean terminates =
                    scope instanceof ProcessDefinitionEntity && ActivityTypes.END_EVENT_TERMINATE.equals(type);
            listen(node, ExecutionListener.EVENTNAME_END, execution -> {
                if (!execution.isCanceled()) { // End listeners also run when a node is interrupted.
                    if (!ActivityTypes.MULTI_INSTANCE_BODY.equals(type)) {
                        journal.completed(execution.getProcessInstanceId(), node.getId());
                    }
                    orderCompensableCompletions();
                    if (terminates) {
                        journal.terminated(execution.getProcessInstanceId());
                    }
                }
            });
            listenInside(node);
        }
    }

    /** The subscription by which a node can be compensated is made just before its end listeners run. */
    private void orderCompensableCompletions() {
        var cache = Context.getCommandContext().getDbEntityManager();
        for (EventSubscriptionEntity each : cache.getCachedEntitiesByType(EventSubscriptionEntity.class)) {
            if (each.isSubscriptionForEventType(EventType.COMPENSATE)
                    && each.getCreated().equals(ClockUtil.getCurrentTime())) {
                each.setCreated(journal.nextCompletionTime());
            }
        }
    }

    private static void listen(ScopeImpl scope, String event, ExecutionListener listener) {
        scope.addBuiltInListener(event, listener);
    }
}
