package adapter;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What differs between the engines. Ids are the engine's own. A method that writes is one transaction. */
public interface Engine {
    /** A token that goes on when it is given variables. Ids sort by age. */
    record Wait(String id, String token, String element, Consumer<Map<String, Object>> resume) {}

    /** A timer, or an asynchronous continuation, which has no due time. */
    record Job(String id, Instant due, Supplier<String> element, Runnable run) {}

    /** An element's id, once for each token. */
    record Places(List<String> waiting, List<String> atJoins) {}

    String name();

    /** The vendors whose extensions it reads. */
    List<String> extensions();

    /** Those of this engine alone. */
    List<String> capabilities();

    /** Those of this engine alone. */
    List<String> assists();

    Vendor vendor();

    /** Drops what is held in memory. The tables have been emptied already. */
    void forget();

    /** Closes the engine, and builds another on the same database. */
    void restart();

    void setClock(Instant now);

    void deploy(Model model);

    String start(String process, Map<String, Object> variables);

    boolean startsOnMessage(String name);

    void startOnMessage(String name, Map<String, Object> variables);

    void set(String instance, Map<String, Object> variables);

    void signal(String name);

    List<Wait> userTasks(String instance, String element);

    List<Wait> receiveTasks(String instance, String element);

    List<Wait> messageWaits(String instance, String name);

    void fail(Wait userTask, String code, Map<String, Object> variables);

    /** False if the engine has no such call. */
    default boolean correlate(String name, Map<String, Object> key, Map<String, Object> variables) {
        return false;
    }

    /** At least the running instances that have these variables, in any scope. */
    List<String> instancesWith(Map<String, Object> variables);

    List<Job> jobs();

    /** Whatever the engine leaves to its host after a piece of work. Each call to it goes by `carryOut`. */
    default void followUp(Consumer<Runnable> carryOut) {}

    Places places(String instance);

    /** As that token sees it. */
    Object variable(String token, String name);

    Map<String, Object> variables(String instance, boolean ended);
}
