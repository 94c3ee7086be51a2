package adapter;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.w3c.dom.Element;

/**
 * What a seed disturbs: where transactions end, and the order of the jobs that are due together. Both engines
 * offer the first to the modeller as a matter of transactions alone, and promise nothing of the second.
 */
final class Schedule {
    static final Schedule UNDISTURBED = new Schedule(0);
    private static final String[] NODES = {
        "task", "userTask", "serviceTask", "scriptTask", "sendTask", "receiveTask", "manualTask",
        "businessRuleTask", "callActivity", "subProcess", "transaction", "exclusiveGateway", "parallelGateway",
        "inclusiveGateway", "eventBasedGateway", "intermediateCatchEvent", "intermediateThrowEvent", "endEvent"
    };

    private final long seed;
    private final SplittableRandom order;
    private final Set<String> saved = new HashSet<>();

    Schedule(long seed) {
        this.seed = seed;
        order = new SplittableRandom(seed);
    }

    void addSavePoints(Model model, Vendor vendor) {
        if (this == UNDISTURBED) {
            return;
        }
        for (Element node : model.all(NODES)) {
            Element loop = Elements.child(node, "multiInstanceLoopCharacteristics");
            if (isEnteredByToken(model, node) && !hasSavePoint(node) && (loop == null || !hasSavePoint(loop))) {
                String id = node.getAttribute("id");
                // By the id, so that a node keeps its save points while a fuzzed model shrinks around it.
                SplittableRandom choice = new SplittableRandom(seed << 32 ^ id.hashCode());
                add(id, node, vendor.saveBefore(), vendor, choice.nextBoolean());
                add(id, node, vendor.saveAfter(), vendor, choice.nextBoolean() && canSaveAfter(model, node));
                if (loop != null) { // Operaton's spelling for each iteration. Flowable's are the activity's.
                    add(id, loop, vendor.saveBefore(), vendor, choice.nextBoolean());
                    add(id, loop, vendor.saveAfter(), vendor, choice.nextBoolean());
                }
            }
        }
    }

    private void add(String id, Element place, String attribute, Vendor vendor, boolean chosen) {
        if (chosen) {
            Elements.extend(place, vendor, attribute, "true");
            saved.add(id);
        }
    }

    private static boolean isEnteredByToken(Model model, Element node) {
        return !Elements.isSet(node, "triggeredByEvent") && !model.isGatewayArm(node)
                && Elements.child(node, "linkEventDefinition") == null;
    }

    /** Flowable leaves an inclusive gateway twice if it saves there. At the head of a loop, that never ends. */
    private static boolean canSaveAfter(Model model, Element node) {
        return !Elements.is(node, "endEvent", "eventBasedGateway") && !Elements.isSet(node, "isForCompensation")
                && !(Elements.is(node, "inclusiveGateway") && model.predecessors(node).size() > 1);
    }

    private static boolean hasSavePoint(Element node) {
        return Elements.extensionsOf(node).stream().anyMatch(name -> name.startsWith("async"));
    }

    boolean hasSavePoints() {
        return !saved.isEmpty();
    }

    /** Whether the job is the rest of some work that would have been one transaction without the seed. */
    boolean isSavePoint(Engine.Job job) {
        return hasSavePoints() && job.due() == null && saved.contains(job.element().get());
    }

    Engine.Job choose(List<Engine.Job> oldestFirst) {
        return oldestFirst.get(this == UNDISTURBED ? 0 : order.nextInt(oldestFirst.size()));
    }
}
