package adapter;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The in-memory database, and the ids of its rows. */
public final class Database {
    public static final String URL = "jdbc:h2:mem:engine;DB_CLOSE_DELAY=-1;QUERY_CACHE_SIZE=256";

    // The tables left out describe the schema and the installation.
    private static final String TABLES_IN_USE = """
            select table_name from information_schema.tables
            where table_schema = 'PUBLIC' and row_count_estimate > 0
            and table_name not in ('ACT_GE_PROPERTY', 'ACT_GE_SCHEMA_LOG')""";

    private long lastId;

    /** Ids sort by age and begin again at each reset, so no verdict depends on the scenarios before it. */
    public String nextId() {
        return String.valueOf(1_000_000_000L + ++lastId);
    }

    /** Far cheaper than a new engine, and it does not trust the engine to clean up after itself. */
    void empty() throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL, "sa", "");
                Statement statement = connection.createStatement()) {
            List<String> tables = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery(TABLES_IN_USE)) {
                while (rows.next()) {
                    tables.add(rows.getString(1));
                }
            }
            statement.execute("set referential_integrity false");
            for (String table : tables) {
                statement.execute("delete from " + table);
            }
            statement.execute("set referential_integrity true");
        }
        lastId = 0;
    }
}
