package adapter;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** In place of the engine's job executor and its clock. One is made for each scenario. */
final class Jobs {
    static final String RUN_JOBS = "run-jobs";
    // For the odd millisecond, see Operaton.dueTime.
    private static final Instant EPOCH = Instant.parse("2030-01-01T00:00:00.001Z");

    private final Engine engine;
    private final Journal journal;
    private final Schedule schedule;
    private final Set<String> failed = new HashSet<>();
    private Instant now;

    Jobs(Engine engine, Journal journal, Schedule schedule) {
        this.engine = engine;
        this.journal = journal;
        this.schedule = schedule;
        setClock(EPOCH);
    }

    Instant now() {
        return now;
    }

    /**
     * One call to the engine, and what the seed's save points have cut off it. An exception there is the
     * caller's, as it would be without them: in the log alone, it might let a scenario pass.
     */
    void carryOut(Runnable work) {
        journal.transaction(work);
        RuntimeException failure = null;
        for (List<Engine.Job> rest; !(rest = savePoints()).isEmpty(); ) {
            try {
                run(schedule.choose(rest));
            } catch (RuntimeException error) {
                if (!Refusal.of(error).isEngineError()) {
                    throw error;
                }
                failure = failure == null ? error : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /**
     * The clock stops at each timer, since the next is counted from there. `followUp` waits for the save
     * points, so that the adapter's assists come at the same places as without them.
     */
    void runUntil(Instant horizon, Runnable followUp) {
        for (List<Engine.Job> due; !(due = firstDue(horizon)).isEmpty(); ) {
            Engine.Job job = schedule.choose(due);
            if (dueTime(job).isAfter(now)) {
                journal.renewSteps(); // A model that lets time pass is not endless.
            }
            setClock(dueTime(job));
            try {
                run(job);
            } catch (RuntimeException error) {
                // Under a job executor, a job's exception reaches no caller and stops no other job.
                Refusal refusal = Refusal.of(error);
                if (!refusal.isEngineError()) {
                    throw refusal;
                }
                System.err.println("a job failed: " + refusal.getMessage());
            }
            if (savePoints().isEmpty()) {
                followUp.run();
            }
        }
        setClock(horizon);
    }

    private void run(Engine.Job job) {
        journal.step();
        journal.assisted(RUN_JOBS);
        try {
            journal.transaction(job.run());
        } catch (RuntimeException error) {
            failed.add(job.id()); // A retry would only fail again.
            throw error;
        }
    }

    private List<Engine.Job> savePoints() {
        return schedule.hasSavePoints()
                ? firstDue(now).stream().filter(schedule::isSavePoint).toList()
                : List.of();
    }

    /** The jobs that share the earliest due time, oldest first. */
    private List<Engine.Job> firstDue(Instant horizon) {
        List<Engine.Job> due = engine.jobs().stream()
                .filter(job -> !dueTime(job).isAfter(horizon) && !failed.contains(job.id()))
                .sorted(Comparator.comparing(this::dueTime).thenComparing(Engine.Job::id))
                .toList();
        return due.stream().takeWhile(job -> dueTime(job).equals(dueTime(due.get(0)))).toList();
    }

    private Instant dueTime(Engine.Job job) {
        return job.due() == null || job.due().isBefore(now) ? now : job.due();
    }

    private void setClock(Instant time) {
        now = time;
        engine.setClock(time);
    }
}
