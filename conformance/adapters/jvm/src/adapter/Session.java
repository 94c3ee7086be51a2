package adapter;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** The protocol's operations, in terms of an engine. All of it runs on one thread, so a return is settled. */
final class Session {
    private static final List<String> CAPABILITIES = List.of(
            "conditional", "signal", "message", "timer", "repeating-timer", "boundary", "non-interrupting",
            "event-gateway", "sub-process", "event-sub-process", "signal-start", "signal-end", "terminate",
            "multiple-definitions", "script", "set", "inclusive-gateway", "transaction", "error",
            "escalation", "compensate", "cancel", "parallel-multiple", "fail", "call-activity",
            "standard-loop", "multi-instance", "address", "iteration", "loop-output", "global-task",
            "data-association", "receive-by-id", "message-payload", "correlate", "message-start",
            "message-throw", "message-flow", "calendar", "timer-start", "timer-expression", "restart",
            "schedule");
    private static final List<String> ASSISTS =
            List.of(Jobs.RUN_JOBS, Post.CHOOSE_RECEIVER, Journal.ORDER_COMPLETIONS, Outbox.CARRY_MESSAGES);

    /** `iteration` is null for any. */
    record Task(Journal.Instance instance, String element, Integer iteration) {}

    private final Engine engine;
    private final Journal journal;
    private final Database database;
    private final Post post;
    private Schedule schedule;
    private Jobs jobs;

    Session(Engine engine, Journal journal, Database database) {
        this.engine = engine;
        this.journal = journal;
        this.database = database;
        post = new Post(engine, journal);
    }

    Map<String, Object> hello(String version) {
        List<String> capabilities = new ArrayList<>(CAPABILITIES);
        capabilities.addAll(engine.capabilities());
        List<String> assists = new ArrayList<>(engine.assists());
        assists.addAll(ASSISTS);
        return Map.of(
                "name", engine.name(),
                "version", version,
                "dialect", "juel",
                "plain_tasks", true,
                "extensions", engine.extensions(),
                "capabilities", capabilities,
                "assists", assists);
    }

    /** `seed` is null for no disturbance. */
    void reset(Integer seed) throws SQLException {
        database.empty();
        engine.forget();
        journal.clear();
        schedule = seed == null ? Schedule.UNDISTURBED : new Schedule(seed);
        jobs = new Jobs(engine, journal, schedule);
    }

    void restart() {
        engine.restart();
        engine.setClock(jobs.now());
        jobs.runUntil(jobs.now(), this::followUp);
    }

    void deploy(Model model) {
        Respelling.apply(model, engine.vendor());
        journal.outbox.connect(model, engine.vendor());
        schedule.addSavePoints(model, engine.vendor());
        perform(() -> {
            engine.deploy(model);
            journal.deployed(model);
        });
    }

    void start(String process, String name, Map<String, Object> variables) {
        if (journal.hasName(name)) {
            throw Refusal.engine("there is already an instance " + name);
        }
        perform(() -> journal.named(engine.start(process, variables), name));
    }

    void complete(Task task, Map<String, Object> variables) {
        String instance = running(task.instance());
        Element node = task.instance().model.byId(task.element());
        boolean receives = Elements.is(node, "receiveTask") && !node.hasAttribute("messageRef");
        Engine.Wait wait = oldest(task, receives
                ? engine.receiveTasks(instance, task.element())
                : engine.userTasks(instance, task.element()));
        perform(() -> wait.resume().accept(variables));
    }

    void fail(Task task, String code, Map<String, Object> variables) {
        Engine.Wait wait = oldest(task, engine.userTasks(running(task.instance()), task.element()));
        perform(() -> engine.fail(wait, code, variables));
    }

    void set(Journal.Instance instance, Map<String, Object> variables) {
        String id = running(instance);
        perform(() -> engine.set(id, variables));
    }

    void signal(String name) {
        perform(() -> engine.signal(name));
    }

    void message(Journal.Instance instance, String name, Map<String, Object> variables) {
        String id = running(instance);
        perform(() -> post.deliver(id, name, variables));
    }

    void correlate(String name, Map<String, Object> key, Map<String, Object> variables) {
        perform(() -> post.correlate(name, key, variables));
    }

    void advance(Duration duration) {
        if (duration.isNegative()) {
            throw Refusal.engine("the clock runs forward");
        }
        jobs.runUntil(jobs.now().plus(duration), this::followUp);
    }

    Map<String, Object> observe() {
        List<Object> instances = new ArrayList<>();
        for (Journal.Instance instance : journal.instances()) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("instance", instance.name);
            fields.put("process", instance.process);
            fields.put("state", instance.state());
            fields.put("completed", instance.completed);
            Engine.Places places = engine.places(instance.id);
            fields.put("waiting", places.waiting());
            if (!places.atJoins().isEmpty()) {
                fields.put("at_joins", places.atJoins());
            }
            fields.put("variables", engine.variables(instance.id, instance.ended));
            if (instance.caller != null) {
                fields.put("parent", instance.caller.position);
            }
            instances.add(fields);
        }
        return Map.of("instances", instances, "assists", journal.assists);
    }

    private void perform(Runnable work) {
        jobs.carryOut(work);
        followUp();
        jobs.runUntil(jobs.now(), this::followUp);
    }

    private void followUp() {
        engine.followUp(jobs::carryOut);
        while (!journal.outbox.isEmpty()) {
            journal.step();
            jobs.carryOut(() -> post.carry(journal.outbox.take()));
            engine.followUp(jobs::carryOut);
        }
    }

    private static String running(Journal.Instance instance) {
        if (instance.ended) {
            throw Refusal.notWaiting("the instance has ended");
        }
        return instance.id;
    }

    private Engine.Wait oldest(Task task, List<Engine.Wait> waits) {
        return waits.stream()
                .sorted(Comparator.comparing(Engine.Wait::id))
                .filter(wait -> task.iteration() == null || task.iteration() == iterationOf(task, wait))
                .findFirst()
                .orElseThrow(() -> Refusal.notWaiting("no user task " + task.element() + " is waiting"
                        + (task.iteration() == null ? "" : " in iteration " + task.iteration())));
    }

    /** From 1, or 0 outside any loop. Both engines count from 0, and run a standard loop's activity once. */
    private int iterationOf(Task task, Engine.Wait wait) {
        Element loop = Elements.innermostLoop(task.instance().model.byId(task.element()));
        if (Elements.is(loop, "multiInstanceLoopCharacteristics")) {
            // Flowable lets a loop rename its counter. Operaton ignores that.
            Optional<Object> counter = Stream.of("http://flowable.org/bpmn", "http://activiti.org/bpmn")
                    .map(namespace -> loop.getAttributeNS(namespace, "elementIndexVariable"))
                    .filter(name -> !name.isEmpty())
                    .map(name -> engine.variable(wait.token(), name))
                    .filter(Number.class::isInstance)
                    .findFirst();
            Object index = counter.orElseGet(() -> engine.variable(wait.token(), "loopCounter"));
            return index instanceof Number n ? n.intValue() + 1 : 0;
        }
        return loop == null ? 0 : 1;
    }
}
