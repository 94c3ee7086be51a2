package adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.ToNumberPolicy;
import com.google.gson.reflect.TypeToken;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigInteger;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;

/** JSON Lines on standard input and output. */
public final class Server {
    // Operaton recurses from a throw into its catchers. The step limit must come before a stack overflow,
    // which could leave the engine in any state.
    private static final long STACK_BYTES = 512L << 20;
    private static final Gson JSON = new GsonBuilder()
            .serializeNulls()
            .serializeSpecialFloatingPointValues()
            .setObjectToNumberStrategy(ToNumberPolicy.LONG_OR_DOUBLE)
            .create();

    private final Journal journal = new Journal();
    private final Session session;
    private final String version;

    private Server(String version, BiFunction<Journal, Database, Engine> newEngine) throws Exception {
        Database database = new Database();
        this.version = version;
        session = new Session(newEngine.apply(journal, database), journal, database);
        database.findTables();
        session.reset(null);
    }

    /** The arguments are the engine's version, and maybe a file of requests in place of the input. */
    public static void serve(String[] arguments, BiFunction<Journal, Database, Engine> newEngine)
            throws Exception {
        InputStream input = arguments.length > 1 ? new FileInputStream(arguments[1]) : System.in;
        PrintStream replies = new PrintStream(System.out, true, UTF_8);
        System.setOut(System.err); // Whatever the engine prints goes to the log.
        FutureTask<Void> serving = new FutureTask<>(() -> {
            Server server = new Server(arguments[0], newEngine);
            BufferedReader requests = new BufferedReader(new InputStreamReader(input, UTF_8));
            for (String line; (line = requests.readLine()) != null; ) {
                if (!line.isBlank()) {
                    replies.println(JSON.toJson(server.replyTo(line)));
                }
            }
            return null;
        });
        new Thread(null, serving, "adapter", STACK_BYTES).start();
        serving.get();
    }

    private Map<String, Object> replyTo(String line) {
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("id", null);
        try {
            JsonObject request = JsonParser.parseString(line).getAsJsonObject();
            reply.put("id", request.get("id"));
            journal.renewSteps();
            reply.put("ok", answer(request));
        } catch (Exception error) {
            reply.put("error", Refusal.of(error).fields());
        }
        return reply;
    }

    private Map<String, Object> answer(JsonObject request) throws Exception {
        String op = text(request, "op");
        switch (op) {
            case "hello" -> {
                return session.hello(version);
            }
            case "observe" -> {
                return session.observe();
            }
            case "reset" -> session.reset(number(request, "seed"));
            case "restart" -> session.restart();
            case "deploy" -> session.deploy(new Model(text(request, "xml")));
            case "start" ->
                    session.start(text(request, "process"), text(request, "instance"), variables(request));
            case "complete" -> session.complete(task(request), variables(request));
            case "fail" -> session.fail(task(request), text(request, "code"), variables(request));
            case "set" -> session.set(instance(request), variables(request));
            case "signal" -> session.signal(text(request, "name"));
            case "message" -> session.message(instance(request), text(request, "name"), variables(request));
            case "correlate" ->
                    session.correlate(text(request, "name"), object(request, "key"), variables(request));
            case "advance" -> session.advance(Duration.parse(text(request, "duration")));
            default -> throw Refusal.unsupported("there is no operation " + op);
        }
        return Map.of();
    }

    private Session.Task task(JsonObject request) {
        return new Session.Task(instance(request), text(request, "element"), number(request, "iteration"));
    }

    private Journal.Instance instance(JsonObject request) {
        Integer nth = number(request, "nth");
        return nth == null
                ? journal.byName(text(request, "instance"))
                : journal.byNumber(text(request, "process"), nth);
    }

    /** Null if the field is absent. */
    private static Integer number(JsonObject request, String field) {
        return request.has(field) && !request.get(field).isJsonNull() ? request.get(field).getAsInt() : null;
    }

    private static String text(JsonObject request, String field) {
        JsonElement value = request.get(field);
        if (value == null || !value.isJsonPrimitive()) {
            throw Refusal.engine("request." + field + " must be a string");
        }
        return value.getAsString();
    }

    private static Map<String, Object> variables(JsonObject request) {
        return object(request, "variables");
    }

    private static Map<String, Object> object(JsonObject request, String field) {
        JsonElement object = request.has(field) ? request.get(field) : new JsonObject();
        requireLongs(object);
        return JSON.fromJson(object, new TypeToken<LinkedHashMap<String, Object>>() {});
    }

    /** Gson would round a larger integer to a double, and the engine would be blamed. */
    private static void requireLongs(JsonElement value) {
        if (value.isJsonObject()) {
            value.getAsJsonObject().entrySet().forEach(entry -> requireLongs(entry.getValue()));
        } else if (value.isJsonArray()) {
            value.getAsJsonArray().forEach(Server::requireLongs);
        } else if (value.isJsonPrimitive() && value.getAsJsonPrimitive().isNumber()) {
            String number = value.getAsString();
            if (number.matches("-?[0-9]+") && new BigInteger(number).bitLength() >= Long.SIZE) {
                throw Refusal.unsupported("the integer " + number + " does not fit in 64 bits");
            }
        }
    }
}
