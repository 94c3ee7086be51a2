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
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.flowable.bpmn.exceptions.XMLException;
import org.flowable.bpmn.model.ReceiveTask;
import org.flowable.common.engine.api.FlowableException;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RuntimeService;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;

public final class Flowable implements Engine {
    private static final Vendor VENDOR = new Vendor("http://flowable.org/bpmn", "async", "asyncLeave", false);
    private static final String EVALUATE_CONDITIONS = "evaluate-conditions";
    private static final String TRIGGER_RECEIVE_TASK = "trigger-receive-task";
    private static final int ROUND_LIMIT = 100; // Each round is a transaction, far dearer than a step.
    // A task query builds its SQL anew from hundreds of conditions.
    private static final String TASKS =
            "select * from ACT_RU_TASK where PROC_INST_ID_ = #{instance} and TASK_DEF_KEY_ = #{element}";
    private static final String VALIDATOR_HEADING = "Errors while parsing:\n";
    // What the validators say of models that BPMN allows.
    private static final Pattern LIMITS = Pattern.compile(
            "Duplicate signal name|Multiple (none start|start|message) events|must not contain more than"
                    + "|Exclusive gateway has only one outgoing|Default sequenceflow has a condition"
                    + "|Name is mandatory for a data object");

    private final Journal journal;
    private final Database database;
    private final Recorder recorder;
    private Configuration configuration;
    private ProcessEngine engine;
    private RuntimeService runtime;
    private Tokens tokens;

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
        tokens = new Tokens(engine, database);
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
    public List<String> extensions() {
        return List.of("flowable", "activiti");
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
                    || complaint.contains("not-executable") && model.all("process").isEmpty()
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
                if (!journal.hasEnded(instance) && journal.modelOf(instance).hasConditionalEvents()) {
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
        return tokens.of(instance).stream()
                .filter(token -> element.equals(token.getActivityId()))
                .filter(token -> tokens.nodeOf(token) instanceof ReceiveTask)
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
        var query = runtime.createExecutionQuery();
        // It asks for one execution's own variables, and a key's may be spread over several.
        variables.keySet().stream().findFirst()
                .ifPresent(name -> query.variableValueEquals(name, variables.get(name)));
        return query.list().stream().map(token -> token.getProcessInstanceId()).distinct().toList();
    }

    @Override
    public List<Job> jobs() {
        var management = engine.getManagementService();
        List<Job> jobs = new ArrayList<>();
        if (!database.isEmpty("ACT_RU_JOB")) {
            for (var job : management.createJobQuery().list()) {
                Runnable run = () -> management.executeJob(job.getId());
                jobs.add(new Job(job.getId(), null, job::getElementId, run));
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

    @Override
    public Places places(String instance) {
        return tokens.places(instance);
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
