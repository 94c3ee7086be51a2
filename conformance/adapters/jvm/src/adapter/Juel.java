package adapter;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The little that the adapter needs to know of the engines' expression language. */
public final class Juel {
    private static final Pattern WHOLE = Pattern.compile("\\s*[$#]\\{(.*)}\\s*", Pattern.DOTALL);
    private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_]*";
    // A string, a number or a field is matched only to be passed over.
    private static final Pattern VARIABLE = Pattern.compile(
            "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|[.0-9][\\p{L}\\p{N}_]*|(" + NAME + ")");
    private static final Set<String> KEYWORDS =
            Set.of("true", "false", "null", "and", "or", "not", "empty", "div", "mod", "eq", "ne", "lt", "gt",
                    "le", "ge");

    private Juel() {}

    /** What is between the braces, or null if the text is not JUEL. */
    static String body(String text) {
        Matcher whole = WHOLE.matcher(text);
        return whole.matches() ? whole.group(1) : null;
    }

    public static boolean isName(String text) {
        return text.matches(NAME);
    }

    static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    static List<String> variables(String expression) {
        return VARIABLE.matcher(expression).results()
                .map(match -> match.group(1))
                .filter(name -> name != null && !KEYWORDS.contains(name))
                .toList();
    }

    static String renamed(String expression, Map<String, String> names) {
        return VARIABLE.matcher(expression).replaceAll(
                match -> Matcher.quoteReplacement(names.getOrDefault(match.group(), match.group())));
    }
}
