package adapter;

import java.util.List;
import java.util.function.Predicate;

/** An error reply. */
public final class Refusal extends RuntimeException {
    final String kind;

    private Refusal(String kind, String message) {
        super(message);
        this.kind = kind;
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
        return root instanceof Refusal refusal
                ? refusal
                : engine(root.getClass().getSimpleName() + ": " + root.getMessage());
    }

    public static Throwable root(Throwable error) {
        while (error.getCause() != null) {
            error = error.getCause();
        }
        return error;
    }
}
