package adapter;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the engine's listeners have seen. Its history would not do: under a frozen clock it has no order. */
public final class Journal {
    static final String ORDER_COMPLETIONS = "order-completions";
    private static final int STEP_LIMIT = 5_000;
    private static final int STEPS_PER_INSTANCE = 20;

    static final class Instance {
        final String id;
        final String process;
        final Model model;
        final Instance caller;
        final int position;
        final List<String> completed = new ArrayList<>();
        String name;
        boolean ended;
        private boolean ranOut;
        private boolean terminated;

        Instance(String id, String process, Model model, Instance caller, int position) {
            this.id = id;
            this.process = process;
            this.model = model;
            this.caller = caller;
            this.position = position;
        }

        /** A called instance that was ended from outside, or by an error, has not completed. */
        String state() {
            return !ended ? "active" : terminated || caller != null && !ranOut ? "terminated" : "completed";
        }
    }

    public final Outbox outbox = new Outbox(this);
    final Set<String> assists = new TreeSet<>();
    private final Map<String, Instance> instances = new LinkedHashMap<>();
    private final Map<String, Instance> named = new HashMap<>();
    private final Map<String, Model> models = new HashMap<>(); // The latest, by process.
    private final Map<String, String> bindings = new HashMap<>();
    private final List<Runnable> uncommitted = new ArrayList<>();
    private int compensable;
    private int steps;
    private int stepLimit;

    /** What is noted during `work` counts only if it returns: an exception means a rollback. */
    void transaction(Runnable work) {
        try {
            work.run();
            uncommitted.forEach(Runnable::run);
        } finally {
            uncommitted.clear();
        }
    }

    public void onCommit(Runnable note) {
        uncommitted.add(note);
    }

    void deployed(Model model) {
        model.all("process").forEach(process -> models.put(process.getAttribute("id"), model));
        bindings.putAll(model.bindings());
    }

    String variableOf(String correlationProperty) {
        return bindings.getOrDefault(correlationProperty, correlationProperty);
    }

    /** `caller` is null unless a call activity made the instance. */
    public void created(String id, String process, String caller) {
        onCommit(() -> instances.put(
                id, new Instance(id, process, models.get(process), instances.get(caller), instances.size())));
    }

    void named(String id, String name) {
        onCommit(() -> {
            instance(id).name = name;
            named.put(name, instance(id));
        });
    }

    boolean hasName(String name) {
        return named.containsKey(name);
    }

    Collection<Instance> instances() {
        return instances.values();
    }

    Instance instance(String id) {
        return instances.get(id);
    }

    public Model modelOf(String instance) {
        return instance(instance).model;
    }

    Instance byName(String name) {
        if (!hasName(name)) {
            throw Refusal.engine("there is no instance " + name);
        }
        return named.get(name);
    }

    /** From 1, among those that the engine started. */
    Instance byNumber(String process, int nth) {
        return instances().stream()
                .filter(instance -> instance.name == null && instance.process.equals(process))
                .skip(nth - 1)
                .findFirst()
                .orElseThrow(() -> Refusal.engine("there is no instance " + process + "#" + nth));
    }

    /** `element` is null for one with no id, such as an event sub-process. No step can name that. */
    public void completed(String instance, String element) {
        step();
        if (element == null) {
            return;
        }
        onCommit(() -> {
            instance(instance).completed.add(element);
            outbox.completed(instance(instance), element);
        });
    }

    /**
     * The time to put on a completion that can be compensated. Both engines undo in the order of these times,
     * which under a frozen clock would all be the same.
     */
    public Date nextCompletionTime() {
        if (++compensable > 1) {
            assisted(ORDER_COMPLETIONS);
        }
        return new Date(compensable);
    }

    public void terminated(String instance) {
        onCommit(() -> instance(instance).terminated = true);
    }

    /** It has ended as its last token did. */
    public void ranOut(String instance) {
        onCommit(() -> instance(instance).ranOut = true);
    }

    public void ended(String instance) {
        onCommit(() -> instance(instance).ended = true);
    }

    public boolean hasEnded(String instance) {
        return instance(instance).ended;
    }

    public void assisted(String assist) {
        assists.add(assist);
    }

    /** Neither engine has a limit of its own, so an endless model is stopped from inside a listener. */
    public void step() {
        if (++steps > stepLimit) {
            throw Refusal.limit("the engine had not settled after " + stepLimit + " steps");
        }
    }

    void renewSteps() {
        steps = 0;
        stepLimit = STEP_LIMIT + STEPS_PER_INSTANCE * instances.size();
    }

    void clear() {
        instances.clear();
        named.clear();
        models.clear();
        bindings.clear();
        outbox.clear();
        assists.clear();
        compensable = 0;
    }
}
