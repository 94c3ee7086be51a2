package adapter;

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

    private Respelling() {}

    static void apply(Model model, Vendor vendor) {
        model.all(EXPRESSIONS).forEach(Respelling::counters);
        model.all("callActivity").forEach(call -> callData(model, call, vendor));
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
        List<String> given = Association.ownData(call).stream()
                .filter(data -> Elements.is(data, "dataOutput"))
                .map(model::variableName)
                .toList();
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
