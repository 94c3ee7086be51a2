package adapter;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.w3c.dom.Element;

/**
 * Both engines leave the sending of a message to code that the modeller attaches. This is that code: a bean,
 * and the expressions that call it. What is sent in a transaction is carried once that has committed.
 */
public final class Outbox {
    static final String CARRY_MESSAGES = "carry-messages";
    private static final String BEAN = "conformanceOutbox";

    public static final class Letter {
        final String sender;
        final String name;
        final String target; // That of its message flow, if it has one.
        final Map<String, Object> key = new LinkedHashMap<>();
        final Map<String, Object> payload = new LinkedHashMap<>();

        private Letter(String sender, String name, String target) {
            this.sender = sender;
            this.name = name;
            this.target = target;
        }

        public Letter keyed(String property, Object value) {
            key.put(property, value);
            return this;
        }

        public Letter carrying(String variable, Object value) {
            payload.put(variable, value);
            return this;
        }
    }

    private final Journal journal;
    private final Queue<Letter> letters = new ArrayDeque<>();
    private final Map<Element, List<String>> otherFlows = new HashMap<>(); // Their targets, by source.

    Outbox(Journal journal) {
        this.journal = journal;
    }

    public Map<Object, Object> asBeans() {
        return new LinkedHashMap<>(Map.of(BEAN, this));
    }

    /** An empty `target` is none. */
    public Letter send(String sender, String name, String target) {
        Letter letter = new Letter(sender, name, target.isEmpty() ? null : target);
        journal.assisted(CARRY_MESSAGES);
        journal.onCommit(() -> letters.add(letter));
        return letter;
    }

    /** A message flow that leaves any other node carries nothing, and is taken as that completes. */
    void completed(Journal.Instance instance, String element) {
        for (String target : otherFlows.getOrDefault(instance.model.byId(element), List.of())) {
            letters.add(new Letter(instance.id, "", target));
        }
    }

    boolean isEmpty() {
        return letters.isEmpty();
    }

    Letter take() {
        return letters.remove();
    }

    void clear() {
        letters.clear();
        otherFlows.clear();
    }

    /** A sender that has code of its own is left as it is. */
    void connect(Model model, Vendor vendor) {
        for (Element flow : model.all("messageFlow")) {
            Element source = model.resolve(flow.getAttribute("sourceRef"));
            if (source != null && !Elements.is(source, "sendTask")
                    && Elements.child(source, "messageEventDefinition") == null) {
                otherFlows.put(source, model.messageFlowTargets(source));
            }
        }
        for (Element task : model.all("sendTask")) {
            if (!Elements.isImplemented(task)) {
                String sends = sends(model, task);
                task.removeAttribute("messageRef");
                Elements.makeServiceTask(task, vendor, sends);
            }
        }
        for (Element definition : model.all("messageEventDefinition")) {
            Element event = (Element) definition.getParentNode();
            if (Elements.is(event, "intermediateThrowEvent", "endEvent")
                    && !Elements.isImplemented(definition)) {
                Element listener = Elements.addExtension(event, vendor, "executionListener");
                listener.setAttribute("event", "start");
                listener.setAttribute("expression", sends(model, event));
                event.removeChild(definition); // Flowable refuses it on a throw event.
            }
        }
    }

    private static String sends(Model model, Element sender) {
        String name = model.messageName(sender);
        List<String> targets = new ArrayList<>(model.messageFlowTargets(sender));
        if (targets.isEmpty() && name != null) {
            targets.add("");
        }
        StringBuilder contents = new StringBuilder();
        model.keyOf(sender).forEach((property, variable) -> contents.append(
                ".keyed(%s, execution.getVariable(%s))"
                        .formatted(Juel.quoted(property), Juel.quoted(variable))));
        for (Association input : Association.of(model, sender, "dataInputAssociation")) {
            contents.append(".carrying(%s, %s)".formatted(Juel.quoted(input.target()), input.value()));
        }
        StringBuilder calls = new StringBuilder();
        for (String target : targets) {
            calls.append("${%s.send(execution.processInstanceId, %s, %s)%s}"
                    .formatted(BEAN, Juel.quoted(name == null ? "" : name), Juel.quoted(target), contents));
        }
        return calls.isEmpty() ? "${null}" : calls.toString();
    }
}
