package adapter.flowable;

import adapter.Journal;
import org.flowable.bpmn.model.Activity;
import org.flowable.common.engine.impl.agenda.AgendaOperationExecutionListener;
import org.flowable.common.engine.impl.interceptor.CommandContext;
import org.flowable.engine.impl.agenda.AbstractOperation;
import org.flowable.engine.impl.agenda.EndExecutionOperation;
import org.flowable.engine.impl.agenda.TakeOutgoingSequenceFlowsOperation;

/** Flowable reports no completion of a compensation handler, so we watch for the step that leaves one. */
final class Handlers implements AgendaOperationExecutionListener {
    private final Journal journal;

    Handlers(Journal journal) {
        this.journal = journal;
    }

    @Override
    public void beforeExecute(CommandContext context, Runnable step) {
        if (!(step instanceof TakeOutgoingSequenceFlowsOperation || step instanceof EndExecutionOperation)) {
            return;
        }
        var token = ((AbstractOperation) step).getExecution();
        if (!token.isEnded() // The engine skips such a step.
                && token.getCurrentFlowElement() instanceof Activity activity
                && activity.isForCompensation()
                && !activity.hasMultiInstanceLoopCharacteristics()) { // See Iterations.
            journal.onCommit(() -> journal.assisted(Recorder.INFER_COMPLETION));
            journal.completed(token.getProcessInstanceId(), activity.getId());
        }
    }

    @Override
    public void afterExecute(CommandContext context, Runnable step) {}

    @Override
    public void afterExecuteException(CommandContext context, Runnable step, Throwable error) {}

    @Override
    public void beforeAll(CommandContext context) {}

    @Override
    public void afterAll(CommandContext context) {}
}
