package adapter;

import java.util.ArrayList;
import java.util.List;
import org.w3c.dom.Element;

/**
 * What a data association does, if that is to give one whole variable a value.
 *
 * @param source the variable that it copies, or null if it has an expression
 * @param value in JUEL, without the braces
 */
record Association(String target, String source, String value) {
    /** Those of a loop as a whole are left out, as are those that only draw an arrow. */
    static List<Association> of(Model model, Element node, String tag) {
        List<Association> associations = new ArrayList<>();
        List<Element> own = ownData(node);
        own.removeAll(loopData(model, node));
        for (Element association : Elements.children(node, tag)) {
            Element target = model.referredToBy(Elements.child(association, "targetRef"));
            List<Element> sources = Elements.children(association, "sourceRef").stream()
                    .map(model::referredToBy)
                    .toList();
            boolean carries = tag.equals("dataInputAssociation")
                    ? own.contains(target)
                    : sources.isEmpty() || sources.stream().anyMatch(own::contains);
            if (carries && target != null && !sources.contains(null)) {
                read(model, association, sources, model.variableName(target), associations);
            }
        }
        return associations;
    }

    private static void read(
            Model model, Element association, List<Element> sources, String target, List<Association> into) {
        List<Element> assignments = Elements.children(association, "assignment");
        Element transformation = Elements.child(association, "transformation");
        if (transformation != null) {
            add(target, transformation, into);
        } else if (assignments.isEmpty() && sources.size() == 1) {
            String source = model.variableName(sources.get(0));
            into.add(new Association(target, source, "execution.getVariable(" + Juel.quoted(source) + ")"));
        }
        for (Element assignment : assignments) {
            Element to = Elements.child(assignment, "to");
            String place = to == null ? null : Juel.body(to.getTextContent());
            if (place != null && Juel.isName(place)) {
                add(place, Elements.child(assignment, "from"), into);
            }
        }
    }

    private static void add(String target, Element expression, List<Association> into) {
        String value = expression == null ? null : Juel.body(expression.getTextContent());
        if (value != null) {
            into.add(new Association(target, null, value));
        }
    }

    /** The data inputs and outputs of an activity or an event. */
    static List<Element> ownData(Element node) {
        Element specification = Elements.child(node, "ioSpecification");
        return new ArrayList<>(
                Elements.children(specification == null ? node : specification, "dataInput", "dataOutput"));
    }

    private static List<Element> loopData(Model model, Element node) {
        return Elements.children(node, "multiInstanceLoopCharacteristics").stream()
                .flatMap(loop -> Elements.children(loop, "loopDataInputRef", "loopDataOutputRef").stream())
                .map(model::referredToBy)
                .toList();
    }
}
