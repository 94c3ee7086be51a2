package adapter.flowable;

import adapter.Journal;
import org.flowable.bpmn.model.Activity;
import org.flowable.common.engine.impl.agenda.AgendaOperationRunner;
import org.flowable.common.engine.impl.interceptor.CommandContext;
import org.flowable.engine.impl.agenda.AbstractOperation;
import org.flowable.engine.impl.agenda.EndExecutionOperation;
import org.flowable.engine.impl.agenda.TakeOutgoingSequenceFlowsOperation;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;

/** Flowable reports no completion of a compensation handler, so we watch for the step that leaves one. */
final class Handlers implements AgendaOperationRunner {
    private final Journal journal;

    Handlers(Journal journal) {
        this.journal = journal;
    }

    @Override
    public void executeOperation(CommandContext context, Runnable step) {
        if (step instanceof TakeOutgoingSequenceFlowsOperation || step instanceof EndExecutionOperation) {
            leaving(((AbstractOperation) step).getExecution());
        }
        step.run();
    }

    private void leaving(ExecutionEntity token) {
        if (token.getCurrentFlowElement() instanceof Activity activity
                && activity.isForCompensation()
                && !activity.hasMultiInstanceLoopCharacteristics()) { // See Iterations.
            journal.onCommit(() -> journal.assisted(Recorder.INFER_COMPLETION));
            journal.completed(token.getProcessInstanceId(), activity.getId());
        }
    }
}
