package adapter;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An error reply. */
public final class Refusal extends RuntimeException {
    private final String kind;
    private final boolean limit;

    private Refusal(String kind, String message, boolean limit) {
        super(message);
        this.kind = kind;
        this.limit = limit;
    }

    private Refusal(String kind, String message) {
        this(kind, message, false);
    }

    boolean isEngineError() {
        return kind.equals("engine") && !limit;
    }

    Map<String, Object> fields() {
        return Map.of("kind", kind, "message", getMessage(), "limit", limit);
    }

    /** The adapter gave up by a limit of its own, which is no verdict on the engine. */
    public static Refusal limit(String message) {
        return new Refusal("engine", message, true);
    }

    public static Refusal rejected(String message) {
        return new Refusal("rejected", message);
    }

    public static Refusal unsupported(String message) {
        return new Refusal("unsupported", message);
    }

    static Refusal notWaiting(String message) {
        return new Refusal("not-waiting", message);
    }

    public static Refusal engine(String message) {
        return new Refusal("engine", message);
    }

    /** A model is invalid only if some complaint is more than a limit of this engine. */
    public static Refusal ofComplaints(List<String> complaints, Predicate<String> isLimit) {
        String message = String.join("; ", complaints);
        return complaints.stream().allMatch(isLimit) ? unsupported(message) : rejected(message);
    }

    /** The engines wrap exceptions many times over; the innermost names the cause. */
    static Refusal of(Throwable error) {
        Throwable root = root(error);
        if (root instanceof Refusal refusal) {
            return refusal;
        }
        String message = root.getClass().getSimpleName() + ": " + root.getMessage();
        if (isOwnCrash(root)) {
            return limit("the adapter crashed: " + message);
        }
        // Both engines look for a script's language only when they reach the script.
        return message.contains("Can't find scripting engine") ? unsupported(message) : engine(message);
    }

    /** One of Java's own exceptions, raised in our code. It is no verdict on the engine. */
    private static boolean isOwnCrash(Throwable root) {
        return root.getClass().getName().startsWith("java.") && Stream.of(root.getStackTrace())
                .filter(frame -> frame.getModuleName() == null) // Past the JDK's.
                .limit(1)
                .anyMatch(frame -> frame.getClassName().startsWith("adapter."));
    }

    public static Throwable root(Throwable error) {
        while (error.getCause() != null) {
            error = error.getCause();
        }
        return error;
    }
}
