package adapter.flowable;

import adapter.Database;
import adapter.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.flowable.bpmn.model.Activity;
import org.flowable.bpmn.model.EventGateway;
import org.flowable.bpmn.model.FlowElement;
import org.flowable.bpmn.model.InclusiveGateway;
import org.flowable.bpmn.model.IntermediateCatchEvent;
import org.flowable.bpmn.model.ParallelGateway;
import org.flowable.bpmn.model.ReceiveTask;
import org.flowable.bpmn.model.UserTask;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.impl.persistence.CountingExecutionEntity;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.engine.runtime.Execution;

/** Which of Flowable's executions are tokens, and where they wait. */
record Tokens(ProcessEngine engine, Database database) {
    private static final String TOKENS =
            "select * from ACT_RU_EXECUTION where PROC_INST_ID_ = #{instance} and PARENT_ID_ is not null";

    Engine.Places places(String instance) {
        List<FlowElement> waits = new ArrayList<>();
        List<String> atJoins = new ArrayList<>();
        for (Execution token : of(instance)) {
            FlowElement node = nodeOf(token);
            if (node instanceof UserTask || node instanceof ReceiveTask
                    || node instanceof IntermediateCatchEvent) {
                waits.add(node);
            } else if ((node instanceof ParallelGateway || node instanceof InclusiveGateway)
                    && !((ExecutionEntity) token).isActive()) {
                atJoins.add(node.getId());
            }
        }
        return new Engine.Places(waiting(waits), atJoins);
    }

    /** Flowable parks a token on each arm of an event-based gateway. The gateway waits while any arm does. */
    private static List<String> waiting(List<FlowElement> nodes) {
        Map<String, Long> counts = new TreeMap<>();
        nodes.stream().collect(Collectors.groupingBy(node -> node, Collectors.counting()))
                .forEach((node, count) -> counts.merge(placeOf(node).getId(), count, Math::max));
        List<String> waiting = new ArrayList<>();
        counts.forEach((id, count) -> waiting.addAll(Collections.nCopies(count.intValue(), id)));
        return waiting;
    }

    private static FlowElement placeOf(FlowElement node) {
        return node instanceof IntermediateCatchEvent event
                        && event.getIncomingFlows().size() == 1
                        && event.getIncomingFlows().get(0).getSourceFlowElement()
                                instanceof EventGateway gateway
                ? gateway
                : node;
    }

    List<Execution> of(String instance) {
        if (database.isEmpty("ACT_RU_EXECUTION")) {
            return List.of();
        }
        var query = engine.getRuntimeService().createNativeExecutionQuery().sql(TOKENS);
        return query.parameter("instance", instance).list().stream()
                .filter(token -> !((ExecutionEntity) token).isMultiInstanceRoot())
                .filter(token -> !isSpentIteration(token) && !isAtSavePoint(token))
                .toList();
    }

    /** A token whose job has failed stands at the activity, and is not in it. */
    private boolean isAtSavePoint(Execution token) {
        return ((CountingExecutionEntity) token).getJobCount() > 0 && nodeOf(token) instanceof Activity;
    }

    /** The execution of a parallel iteration that has completed stays, inactive, until they all have. */
    private boolean isSpentIteration(Execution token) {
        return !((ExecutionEntity) token).isActive()
                && nodeOf(token) instanceof Activity activity
                && activity.hasMultiInstanceLoopCharacteristics();
    }

    FlowElement nodeOf(Execution token) {
        return engine.getRepositoryService().getBpmnModel(definitionOf(token))
                .getFlowElement(token.getActivityId());
    }

    private static String definitionOf(Execution token) {
        return ((ExecutionEntity) token).getProcessDefinitionId();
    }
}
