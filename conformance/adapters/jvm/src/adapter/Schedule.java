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
        for (Element activity : model.activities()) {
            if (Elements.isSet(activity, "triggeredByEvent") || hasSavePoint(activity)) {
                continue;
            }
            String id = activity.getAttribute("id");
            // By the id, so that an activity keeps its save points while a fuzzed model shrinks around it.
            SplittableRandom choice = new SplittableRandom(seed << 32 ^ id.hashCode());
            boolean before = choice.nextBoolean();
            // A compensation handler is not left by a flow.
            boolean after = choice.nextBoolean() && !Elements.isSet(activity, "isForCompensation");
            if (before) {
                Elements.extend(activity, vendor, vendor.saveBefore(), "true");
            }
            if (after) {
                Elements.extend(activity, vendor, vendor.saveAfter(), "true");
            }
            if (before || after) {
                saved.add(id);
            }
        }
    }

    private static boolean hasSavePoint(Element activity) {
        return Elements.extensionsOf(activity).stream().anyMatch(name -> name.startsWith("async"));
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
