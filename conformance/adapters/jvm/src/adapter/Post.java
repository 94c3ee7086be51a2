package adapter;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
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
        if (!resumeFirst(byAge(engine.messageWaits(instance, name)), variables)) {
            throw nobodyWaits(name);
        }
    }

    void correlate(String name, Map<String, Object> key, Map<String, Object> variables) {
        if (!engine.correlate(name, bound(key), variables)) {
            journal.assisted(CORRELATE);
            if (!resumeFirst(waits(name, key, null), variables) && !start(name, variables)) {
                throw nobodyWaits(name);
            }
        }
    }

    /** One that nothing takes is dropped. */
    void carry(Outbox.Letter letter) {
        if (letter.target == null) {
            if (!resumeFirst(waits(letter.name, letter.key, letter.sender), letter.payload)) {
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
        List<Engine.Wait> waits = matching(letter.key, letter.sender, instance -> name == null
                ? engine.receiveTasks(instance, letter.target)
                : engine.messageWaits(instance, name));
        noteCarried(resumeFirst(
                waits.stream().filter(wait -> letter.target.equals(wait.element())).toList(), letter.payload));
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
        return matching(key, sender, instance -> engine.messageWaits(instance, name));
    }

    /** Those whose token sees the key's values, which may be an iteration's own. The oldest instance first. */
    private List<Engine.Wait> matching(
            Map<String, Object> key, String sender, Function<String, List<Engine.Wait>> waitsOf) {
        Map<String, Object> variables = bound(key);
        return engine.instancesWith(variables).stream()
                .filter(instance -> !instance.equals(sender))
                .sorted()
                .flatMap(instance -> byAge(waitsOf.apply(instance)).stream())
                .filter(wait -> variables.entrySet().stream().allMatch(
                        each -> Objects.equals(each.getValue(), engine.variable(wait.token(), each.getKey()))))
                .toList();
    }

    private static List<Engine.Wait> byAge(List<Engine.Wait> waits) {
        return waits.stream().sorted(Comparator.comparing(Engine.Wait::id)).toList();
    }

    /** A key names correlation properties, and the engines match variables. */
    private Map<String, Object> bound(Map<String, Object> key) {
        Map<String, Object> variables = new LinkedHashMap<>();
        key.forEach((property, value) -> variables.put(journal.variableOf(property), value));
        return variables;
    }

    private boolean resumeFirst(List<Engine.Wait> waits, Map<String, Object> variables) {
        if (waits.size() > 1) {
            journal.assisted(CHOOSE_RECEIVER);
        }
        waits.stream().findFirst().ifPresent(wait -> wait.resume().accept(variables));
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
