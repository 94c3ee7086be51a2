package adapter.flowable;

import adapter.Database;
import adapter.Engine;
import adapter.Journal;
import adapter.Model;
import adapter.Post;
import adapter.Refusal;
import adapter.Server;
import adapter.Vendor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.flowable.bpmn.exceptions.XMLException;
import org.flowable.bpmn.model.Activity;
import org.flowable.bpmn.model.EventGateway;
import org.flowable.bpmn.model.FlowElement;
import org.flowable.bpmn.model.IntermediateCatchEvent;
import org.flowable.bpmn.model.ReceiveTask;
import org.flowable.bpmn.model.UserTask;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.impl.persistence.CountingExecutionEntity;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.engine.runtime.Execution;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;

public final class Flowable implements Engine {
    private static final Vendor VENDOR = new Vendor("http://flowable.org/bpmn", "async", "asyncLeave");
    private static final String EVALUATE_CONDITIONS = "evaluate-conditions";
    private static final String TRIGGER_RECEIVE_TASK = "trigger-receive-task";
    private static final int ROUND_LIMIT = 100; // Each round is a transaction, far dearer than a step.
    // The engine's own queries build their SQL anew from hundreds of conditions.
    private static final String TASKS =
            "select * from ACT_RU_TASK where PROC_INST_ID_ = #{instance} and TASK_DEF_KEY_ = #{element}";
    private static final String TOKENS =
            "select * from ACT_RU_EXECUTION where PROC_INST_ID_ = #{instance} and PARENT_ID_ is not null";
    private static final String VALIDATOR_HEADING = "Errors while parsing:\n";
    // What the validators say of models that BPMN allows.
    private static final Pattern LIMITS =
            Pattern.compile("Duplicate signal name|Multiple (none start|start|message) events");

    private final Journal journal;
    private final Database database;
    private final Recorder recorder;
    private Configuration configuration;
    private ProcessEngine engine;
    private RuntimeService runtime;

    public static void main(String[] arguments) throws Exception {
        KeptSchema.install();
        Server.serve(arguments, Flowable::new);
    }

    private Flowable(Journal journal, Database database) {
        this.journal = journal;
        this.database = database;
        recorder = new Recorder(journal);
        build(new Configuration(journal, database));
    }

    private void build(Configuration fresh) {
        configuration = fresh;
        engine = configuration.buildProcessEngine();
        runtime = engine.getRuntimeService();
        runtime.addEventListener(recorder);
    }

    @Override
    public void restart() {
        engine.close();
        build(new Configuration(journal, database).following(configuration));
    }

    @Override
    public Vendor vendor() {
        return VENDOR;
    }

    @Override
    public String name() {
        return "flowable";
    }

    @Override
    public List<String> capabilities() {
        return List.of("complex-gateway", "ad-hoc-sub-process");
    }

    @Override
    public List<String> assists() {
        return List.of(EVALUATE_CONDITIONS, TRIGGER_RECEIVE_TASK, Recorder.INFER_COMPLETION, Post.CORRELATE);
    }

    @Override
    public void forget() {
        configuration.getProcessDefinitionCache().clear();
        configuration.getProcessDefinitionInfoCache().clear();
        recorder.unevaluated.clear();
    }

    @Override
    public void setClock(Instant now) {
        configuration.getClock().setCurrentTime(Date.from(now));
    }

    @Override
    public void deploy(Model model) {
        try {
            engine.getRepositoryService().createDeployment().addString("model.bpmn", model.xml()).deploy();
        } catch (FlowableException | XMLException error) {
            throw classify(error, model);
        }
    }

    private static RuntimeException classify(RuntimeException error, Model model) {
        Throwable root = Refusal.root(error);
        String message = String.valueOf(root.getMessage());
        if (message.startsWith(VALIDATOR_HEADING)) {
            List<String> complaints = message.lines().skip(1).toList();
            return Refusal.ofComplaints(complaints, complaint -> LIMITS.matcher(complaint).find()
                    || complaint.contains("Unsupported event definition on start")
                            && !model.startsProcessOn("error", "escalation", "compensate", "cancel")
                    || complaint.contains("event-subprocess-invalid-start-event-definition")
                            && model.startsHandlerOn("compensate")
                    || complaint.contains("Event based gateway can only")
                            && model.gatewaysLeadToCatchesOrReceiveTasks());
        }
        // The converter wraps its own crashes in an XMLException too, so only the innermost one tells.
        boolean invalid = root instanceof SAXException || root instanceof XMLStreamException
                || root instanceof XMLException;
        return invalid ? Refusal.rejected(message) : error;
    }

    @Override
    public String start(String process, Map<String, Object> variables) {
        return runtime.startProcessInstanceByKey(process, variables).getId();
    }

    @Override
    public void set(String instance, Map<String, Object> variables) {
        runtime.setVariables(instance, variables);
    }

    @Override
    public void signal(String name) {
        runtime.signalEventReceived(name);
    }

    /**
     * Flowable evaluates no condition until it is asked. We ask after a write and at no other time, because
     * each call fires again whatever is still true. One instance's error does not stop the others.
     */
    @Override
    public void followUp(Consumer<Runnable> carryOut) {
        RuntimeException failure = null;
        Map<String, Integer> rounds = new HashMap<>();
        while (!recorder.unevaluated.isEmpty()) {
            String instance = recorder.unevaluated.first();
            recorder.unevaluated.remove(instance);
            recorder.moved = false;
            try {
                if (rounds.merge(instance, 1, Integer::sum) > ROUND_LIMIT) {
                    throw Refusal.limit("the engine had not settled after " + ROUND_LIMIT + " evaluations");
                }
                if (!journal.hasEnded(instance)) {
                    carryOut.accept(() -> runtime.evaluateConditionalEvents(instance));
                }
            } catch (RuntimeException error) {
                failure = failure == null ? error : failure;
            }
            if (recorder.moved || failure != null) {
                journal.assisted(EVALUATE_CONDITIONS);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public boolean startsOnMessage(String name) {
        var definitions = engine.getRepositoryService().createProcessDefinitionQuery();
        return definitions.messageEventSubscriptionName(name).count() > 0;
    }

    @Override
    public void startOnMessage(String name, Map<String, Object> variables) {
        runtime.startProcessInstanceByMessage(name, variables);
    }

    @Override
    public List<Wait> userTasks(String instance, String element) {
        var tasks = engine.getTaskService();
        return tasks.createNativeTaskQuery().sql(TASKS).parameter("instance", instance)
                .parameter("element", element).list().stream()
                .map(task -> new Wait(task.getId(), task.getExecutionId(), element,
                        variables -> tasks.complete(task.getId(), variables)))
                .toList();
    }

    @Override
    public List<Wait> receiveTasks(String instance, String element) {
        return tokens(instance).stream()
                .filter(token -> element.equals(token.getActivityId()) && nodeOf(token) instanceof ReceiveTask)
                .map(token -> new Wait(token.getId(), token.getId(), element,
                        variables -> runtime.trigger(token.getId(), variables)))
                .toList();
    }

    @Override
    public List<Wait> messageWaits(String instance, String name) {
        List<Wait> waits = new ArrayList<>();
        var query = runtime.createEventSubscriptionQuery().processInstanceId(instance);
        for (var each : query.eventType("message").eventName(name).list()) {
            waits.add(new Wait(each.getId(), each.getExecutionId(), each.getActivityId(),
                    variables -> runtime.messageEventReceived(name, each.getExecutionId(), variables)));
        }
        Model model = journal.modelOf(instance); // Flowable's own drops a receive task's messageRef.
        for (Element task : model.all("receiveTask")) {
            if (name.equals(model.messageName(task))) {
                for (Wait wait : receiveTasks(instance, task.getAttribute("id"))) {
                    waits.add(new Wait(wait.id(), wait.token(), wait.element(), variables -> {
                        journal.assisted(TRIGGER_RECEIVE_TASK);
                        wait.resume().accept(variables);
                    }));
                }
            }
        }
        return waits;
    }

    @Override
    public void fail(Wait userTask, String code, Map<String, Object> variables) {
        engine.getTaskService().complete(userTask.id(), variables, Failing.with(code));
    }

    @Override
    public List<String> instancesWith(Map<String, Object> variables) {
        var query = runtime.createProcessInstanceQuery();
        variables.forEach(query::variableValueEquals);
        return query.list().stream().map(instance -> instance.getId()).toList();
    }

    @Override
    public List<Job> jobs() {
        var management = engine.getManagementService();
        List<Job> jobs = new ArrayList<>();
        if (!database.isEmpty("ACT_RU_JOB")) {
            for (var job : management.createJobQuery().list()) {
                jobs.add(new Job(job.getId(), null, job::getElementId, () -> management.executeJob(job.getId())));
            }
        }
        if (!database.isEmpty("ACT_RU_TIMER_JOB")) {
            for (var timer : management.createTimerJobQuery().list()) {
                Runnable fire = () ->
                        management.executeJob(management.moveTimerToExecutableJob(timer.getId()).getId());
                jobs.add(new Job(timer.getId(), timer.getDuedate().toInstant(), timer::getElementId, fire));
            }
        }
        return jobs;
    }

    /** Flowable parks a token on each arm of an event-based gateway. The gateway waits while any arm does. */
    @Override
    public List<String> waiting(String instance) {
        List<FlowElement> nodes = tokens(instance).stream()
                .map(this::nodeOf)
                .filter(node -> node instanceof UserTask || node instanceof ReceiveTask
                        || node instanceof IntermediateCatchEvent)
                .toList();
        Map<String, Integer> counts = new TreeMap<>();
        nodes.forEach(node ->
                counts.merge(placeOf(node).getId(), Collections.frequency(nodes, node), Math::max));
        List<String> waiting = new ArrayList<>();
        counts.forEach((id, count) -> waiting.addAll(Collections.nCopies(count, id)));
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

    private List<Execution> tokens(String instance) {
        if (database.isEmpty("ACT_RU_EXECUTION")) {
            return List.of();
        }
        return runtime.createNativeExecutionQuery().sql(TOKENS).parameter("instance", instance).list().stream()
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

    private FlowElement nodeOf(Execution token) {
        return engine.getRepositoryService().getBpmnModel(definitionOf(token))
                .getFlowElement(token.getActivityId());
    }

    private static String definitionOf(Execution token) {
        return ((ExecutionEntity) token).getProcessDefinitionId();
    }

    @Override
    public Object variable(String token, String name) {
        return runtime.getVariable(token, name);
    }

    @Override
    public Map<String, Object> variables(String instance, boolean ended) {
        if (!ended) {
            return new TreeMap<>(runtime.getVariables(instance));
        }
        Map<String, Object> variables = new TreeMap<>();
        var history = engine.getHistoryService().createHistoricVariableInstanceQuery()
                .processInstanceId(instance);
        history.excludeLocalVariables().list()
                .forEach(each -> variables.put(each.getVariableName(), each.getValue()));
        return variables;
    }
}
