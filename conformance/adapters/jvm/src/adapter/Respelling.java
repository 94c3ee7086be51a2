package adapter;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.w3c.dom.Element;

/** Says in the engine's words what the model says in the standard's. Nothing here changes a meaning. */
final class Respelling {
    private static final Pattern ASSIGNMENT = Pattern.compile("(\\S+) = \\$\\{(.*)}", Pattern.DOTALL);
    private static final Map<String, String> COUNTERS = Map.of(
            "numberOfInstances", "nrOfInstances",
            "numberOfActiveInstances", "nrOfActiveInstances",
            "numberOfCompletedInstances", "nrOfCompletedInstances");
    private static final String[] EXPRESSIONS = {
        "completionCondition", "condition", "conditionExpression", "script", "transformation", "from",
        "loopCardinality", "timeDuration", "timeDate", "timeCycle"
    };

    private static final String[] MAPPED =
            {"task", "userTask", "scriptTask", "serviceTask", "receiveTask", "intermediateCatchEvent"};

    private Respelling() {}

    static void apply(Model model, Vendor vendor) {
        model.all(EXPRESSIONS).forEach(Respelling::counters);
        model.all("callActivity").forEach(call -> callData(model, call, vendor));
        if (vendor.mapsTasks()) {
            model.all(MAPPED).forEach(node -> ownData(model, node, vendor));
        }
        model.all("loopDataInputRef").forEach(reference -> collection(model, reference));
        model.all("scriptTask").forEach(task -> script(task, vendor));
    }

    private static void counters(Element expression) {
        String text = expression.getTextContent();
        if (text.contains("numberOf") && text.contains("${") && Elements.innermostLoop(expression) != null) {
            expression.setTextContent(Juel.renamed(text, COUNTERS));
        }
    }

    /** The standard refers to the collection by an id, and the engines read a variable's name there. */
    private static void collection(Model model, Element reference) {
        Element data = model.referredToBy(reference);
        if (data == null) {
            return;
        }
        Element activity = (Element) reference.getParentNode().getParentNode();
        for (Element association : Elements.children(activity, "dataInputAssociation")) {
            Element source = model.referredToBy(Elements.child(association, "sourceRef"));
            if (source != null && model.referredToBy(Elements.child(association, "targetRef")) == data) {
                data = source;
            }
        }
        if (Juel.isName(model.variableName(data))) {
            reference.setTextContent(model.variableName(data));
        }
    }

    /**
     * A call's `in` and `out` do what its data associations do. `out` is evaluated in the called instance, so
     * an association that reads the caller's variables has no such spelling, and stays as it is.
     */
    private static void callData(Model model, Element call, Vendor vendor) {
        List<String> given = dataOutputs(model, call);
        for (Association input : Association.of(model, call, "dataInputAssociation")) {
            parameter(call, vendor, "in", input);
        }
        for (Association output : Association.of(model, call, "dataOutputAssociation")) {
            if (output.source() != null || given.containsAll(Juel.variables(output.value()))) {
                parameter(call, vendor, "out", output);
            }
        }
    }

    private static void parameter(Element call, Vendor vendor, String tag, Association association) {
        Element parameter = Elements.addExtension(call, vendor, tag);
        parameter.setAttribute("target", association.target());
        if (association.source() != null) {
            parameter.setAttribute("source", association.source());
        } else {
            parameter.setAttribute("sourceExpression", "${" + association.value() + "}");
        }
    }

    /**
     * An input parameter makes a variable of the node's own. So each data output gets an empty one, which is
     * then what a request or a script fills. The engine allows a multi-instance activity no output parameter,
     * and gives a gateway's arm its message before its variables.
     */
    private static void ownData(Model model, Element node, Vendor vendor) {
        List<Association> inputs = Association.of(model, node, "dataInputAssociation");
        List<Association> outputs = Elements.child(node, "multiInstanceLoopCharacteristics") == null
                ? Association.of(model, node, "dataOutputAssociation")
                : List.of();
        if (inputs.isEmpty() && outputs.isEmpty() || model.isGatewayArm(node)
                || node.getElementsByTagNameNS("*", "inputOutput").getLength() > 0) {
            return;
        }
        Map<String, String> own = new LinkedHashMap<>();
        inputs.forEach(input -> own.put(input.target(), input.value()));
        if (!outputs.isEmpty()) {
            dataOutputs(model, node).forEach(name -> own.putIfAbsent(name, "null"));
        }
        Element mapping = Elements.addExtension(node, vendor, "inputOutput");
        own.forEach((name, value) -> parameter(mapping, "inputParameter", name, value));
        outputs.forEach(output -> parameter(mapping, "outputParameter", output.target(), output.value()));
    }

    private static void parameter(Element mapping, String tag, String name, String value) {
        Element parameter =
                mapping.getOwnerDocument().createElementNS(mapping.getNamespaceURI(), "vendor:" + tag);
        parameter.setAttribute("name", name);
        parameter.setTextContent("${" + value + "}");
        mapping.appendChild(parameter);
    }

    private static List<String> dataOutputs(Model model, Element node) {
        return Association.ownData(node).stream()
                .filter(data -> Elements.is(data, "dataOutput"))
                .map(model::variableName)
                .toList();
    }

    /**
     * JUEL has no assignment, so a script becomes one expression that calls `setVariable` for each line. It
     * goes in a service task: a JUEL script task binds variables first, hiding a write from later lines.
     */
    private static void script(Element task, Vendor vendor) {
        List<Element> scripts = Elements.children(task, "script");
        List<Matcher> lines = scripts.stream()
                .flatMap(script -> script.getTextContent().lines())
                .map(ASSIGNMENT::matcher)
                .toList();
        if (task.getAttribute("scriptFormat").equals("juel") && lines.stream().allMatch(Matcher::matches)) {
            String calls = lines.stream()
                    .map(line -> "${execution.setVariable('" + line.group(1) + "', " + line.group(2) + ")}")
                    .collect(Collectors.joining());
            scripts.forEach(task::removeChild);
            task.removeAttribute("scriptFormat");
            Elements.makeServiceTask(task, vendor, calls.isEmpty() ? "${null}" : calls);
        }
    }
}
