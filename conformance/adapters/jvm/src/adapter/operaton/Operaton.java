package adapter.operaton;

import adapter.Database;
import adapter.Engine;
import adapter.Journal;
import adapter.Model;
import adapter.Post;
import adapter.Server;
import adapter.Vendor;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.operaton.bpm.engine.ActivityTypes;
import org.operaton.bpm.engine.MismatchingMessageCorrelationException;
import org.operaton.bpm.engine.ProcessEngine;
import org.operaton.bpm.engine.RuntimeService;
import org.operaton.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.operaton.bpm.engine.impl.persistence.entity.TimerEntity;
import org.operaton.bpm.engine.impl.util.ClockUtil;
import org.operaton.bpm.engine.runtime.ActivityInstance;

public final class Operaton implements Engine {
    static final Vendor VENDOR =
            new Vendor("http://operaton.org/schema/1.0/bpmn", "asyncBefore", "asyncAfter", true);
    // A task query builds its SQL anew from hundreds of conditions.
    private static final String TASKS =
            "select * from ACT_RU_TASK where PROC_INST_ID_ = #{instance} and TASK_DEF_KEY_ = #{element}";
    private static final Set<String> WAIT_STATES = Set.of(
            ActivityTypes.TASK_USER_TASK,
            ActivityTypes.TASK_RECEIVE_TASK,
            ActivityTypes.GATEWAY_EVENT_BASED,
            ActivityTypes.INTERMEDIATE_EVENT_CONDITIONAL,
            ActivityTypes.INTERMEDIATE_EVENT_MESSAGE,
            ActivityTypes.INTERMEDIATE_EVENT_SIGNAL,
            ActivityTypes.INTERMEDIATE_EVENT_TIMER);
    private static final Set<String> JOINS =
            Set.of(ActivityTypes.GATEWAY_PARALLEL, ActivityTypes.GATEWAY_INCLUSIVE);

    private final Journal journal;
    private final Database database;
    private final Map<String, String> activitiesOfJobs = new HashMap<>(); // By job definition.
    private Configuration configuration;
    private ProcessEngine engine;
    private RuntimeService runtime;

    public static void main(String[] arguments) throws Exception {
        Server.serve(arguments, Operaton::new);
    }

    private Operaton(Journal journal, Database database) {
        this.journal = journal;
        this.database = database;
        build(new Configuration(journal, database));
    }

    private void build(Configuration fresh) {
        configuration = fresh;
        engine = configuration.buildProcessEngine();
        runtime = engine.getRuntimeService();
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
        return "operaton";
    }

    @Override
    public List<String> extensions() {
        return List.of("operaton", "camunda");
    }

    @Override
    public List<String> capabilities() {
        return List.of("dependencies", "link");
    }

    @Override
    public List<String> assists() {
        return List.of();
    }

    @Override
    public void forget() {
        configuration.getDeploymentCache().purgeCache();
        configuration.getRegisteredDeployments().clear();
        activitiesOfJobs.clear();
    }

    @Override
    public void setClock(Instant now) {
        ClockUtil.setCurrentTime(Date.from(now));
    }

    @Override
    public void deploy(Model model) {
        Deploying.deploy(model, engine.getRepositoryService());
    }

    @Override
    public String start(String process, Map<String, Object> variables) {
        return runtime.startProcessInstanceByKey(process, variables).getProcessInstanceId();
    }

    @Override
    public void set(String instance, Map<String, Object> variables) {
        runtime.setVariables(instance, variables);
    }

    @Override
    public void signal(String name) {
        runtime.signalEventReceived(name);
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
        return runtime.createExecutionQuery().processInstanceId(instance).activityId(element).list().stream()
                // A parallel iteration that has completed keeps its execution there until the last one has.
                .filter(token -> ((ExecutionEntity) token).isActive())
                .map(token -> new Wait(token.getId(), token.getId(), element,
                        variables -> runtime.signal(token.getId(), variables)))
                .toList();
    }

    @Override
    public List<Wait> messageWaits(String instance, String name) {
        var query = runtime.createEventSubscriptionQuery().processInstanceId(instance);
        return query.eventType("message").eventName(name).list().stream()
                .map(each -> new Wait(each.getId(), each.getExecutionId(), each.getActivityId(),
                        variables -> runtime.messageEventReceived(name, each.getExecutionId(), variables)))
                .toList();
    }

    @Override
    public void fail(Wait userTask, String code, Map<String, Object> variables) {
        engine.getTaskService().handleBpmnError(userTask.id(), code, null, variables);
    }

    @Override
    public boolean correlate(String name, Map<String, Object> key, Map<String, Object> variables) {
        try {
            runtime.correlateMessage(name, key, variables);
        } catch (MismatchingMessageCorrelationException error) { // Also if several match.
            throw error.getMessage().contains("No process definition or execution matches")
                    ? Post.nobodyWaits(name)
                    : error;
        }
        return true;
    }

    @Override
    public List<String> instancesWith(Map<String, Object> variables) {
        var query = runtime.createProcessInstanceQuery();
        variables.forEach(query::variableValueEquals);
        return query.list().stream().map(instance -> instance.getId()).toList();
    }

    @Override
    public List<Job> jobs() {
        if (database.isEmpty("ACT_RU_JOB")) {
            return List.of();
        }
        var management = engine.getManagementService();
        return management.createJobQuery().list().stream()
                .map(job -> new Job(job.getId(), dueTime(job), () -> activityOf(job.getJobDefinitionId()),
                        () -> management.executeJob(job.getId())))
                .toList();
    }

    private String activityOf(String jobDefinition) {
        var definitions = engine.getManagementService().createJobDefinitionQuery();
        return jobDefinition == null ? null : activitiesOfJobs.computeIfAbsent(jobDefinition, id -> definitions
                .jobDefinitionId(id).singleResult().getActivityId().replace("#multiInstanceBody", ""));
    }

    /**
     * A cycle counts from the whole second, and its last repeat schedules itself again if it runs in the very
     * millisecond when it is due (DurationHelper.getDateAfterRepeat). A real clock would move on. So ours
     * runs a millisecond past the second, and repeats are put off to match, which delays nothing else.
     */
    private static Instant dueTime(org.operaton.bpm.engine.runtime.Job job) {
        if (!(job instanceof TimerEntity timer)) {
            return null;
        }
        long due = timer.getDuedate().getTime();
        return Instant.ofEpochMilli(timer.getRepeat() != null ? due | 1 : due);
    }

    @Override
    public Places places(String instance) {
        ActivityInstance root =
                database.isEmpty("ACT_RU_EXECUTION") ? null : runtime.getActivityInstance(instance);
        return root == null
                ? new Places(List.of(), List.of())
                : new Places(tokensAt(WAIT_STATES, root).toList(), tokensAt(JOINS, root).toList());
    }

    private static Stream<String> tokensAt(Set<String> types, ActivityInstance scope) {
        return Stream.of(scope.getChildActivityInstances())
                .flatMap(child -> types.contains(child.getActivityType())
                        ? Stream.of(child.getActivityId())
                        : tokensAt(types, child));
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
        var history = engine.getHistoryService().createHistoricVariableInstanceQuery();
        history.activityInstanceIdIn(instance).list() // Not those of inner scopes, such as loop counters.
                .forEach(each -> variables.put(each.getName(), each.getValue()));
        return variables;
    }
}
