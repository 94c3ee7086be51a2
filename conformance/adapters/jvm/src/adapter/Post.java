package adapter;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.w3c.dom.Element;

/** Finds what takes a message. Each method is one call that writes, or none. */
public final class Post {
    public static final String CORRELATE = "correlate-by-query";
    static final String CHOOSE_RECEIVER = "choose-receiver";

    private final Engine engine;
    private final Journal journal;

    Post(Engine engine, Journal journal) {
        this.engine = engine;
        this.journal = journal;
    }

    void deliver(String instance, String name, Map<String, Object> variables) {
        if (!resumeOldest(engine.messageWaits(instance, name), variables)) {
            throw nobodyWaits(name);
        }
    }

    void correlate(String name, Map<String, Object> key, Map<String, Object> variables) {
        if (!engine.correlate(name, bound(key), variables)) {
            journal.assisted(CORRELATE);
            if (!resumeOldest(waits(name, key, null), variables) && !start(name, variables)) {
                throw nobodyWaits(name);
            }
        }
    }

    /** One that nothing takes is dropped. */
    void carry(Outbox.Letter letter) {
        if (letter.target == null) {
            if (!resumeOldest(waits(letter.name, letter.key, letter.sender), letter.payload)) {
                start(letter.name, letter.payload);
            }
            return;
        }
        Model model = journal.instance(letter.sender).model;
        Element target = model.byId(letter.target);
        String name = model.messageName(target);
        if (Elements.is(target, "startEvent") && Elements.is(target.getParentNode(), "process")) {
            noteCarried(start(name, letter.payload));
            return;
        }
        List<Engine.Wait> waits = others(letter.key, letter.sender).stream()
                .flatMap(instance -> (name == null
                        ? engine.receiveTasks(instance, letter.target)
                        : engine.messageWaits(instance, name)).stream())
                .filter(wait -> letter.target.equals(wait.element()))
                .toList();
        noteCarried(resumeOldest(waits, letter.payload));
    }

    private void noteCarried(boolean taken) {
        if (taken) {
            journal.assisted(Outbox.CARRY_MESSAGES);
        }
    }

    public static Refusal nobodyWaits(String name) {
        return Refusal.notWaiting("nothing is waiting for the message " + name);
    }

    private List<Engine.Wait> waits(String name, Map<String, Object> key, String sender) {
        return others(key, sender).stream()
                .flatMap(instance -> engine.messageWaits(instance, name).stream())
                .toList();
    }

    private List<String> others(Map<String, Object> key, String sender) {
        return engine.instancesWith(bound(key)).stream().filter(each -> !each.equals(sender)).toList();
    }

    /** A key names correlation properties, and the engines match variables. */
    private Map<String, Object> bound(Map<String, Object> key) {
        Map<String, Object> variables = new LinkedHashMap<>();
        key.forEach((property, value) -> variables.put(journal.variableOf(property), value));
        return variables;
    }

    private boolean resumeOldest(List<Engine.Wait> waits, Map<String, Object> variables) {
        if (waits.size() > 1) {
            journal.assisted(CHOOSE_RECEIVER);
        }
        waits.stream()
                .min(Comparator.comparing(Engine.Wait::id))
                .ifPresent(wait -> wait.resume().accept(variables));
        return !waits.isEmpty();
    }

    private boolean start(String name, Map<String, Object> variables) {
        boolean starts = name != null && engine.startsOnMessage(name);
        if (starts) {
            engine.startOnMessage(name, variables);
        }
        return starts;
    }
}
