package adapter;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The in-memory database, and the ids of its rows. It outlives a restart of the engine. */
public final class Database {
    public static final String URL =
            "jdbc:h2:mem:engine;DB_CLOSE_DELAY=-1;QUERY_CACHE_SIZE=512;MAX_LENGTH_INPLACE_LOB=1000000";

    // The tables left out describe the schema and the installation.
    private static final String TABLES = """
            select table_name from information_schema.tables
            where table_schema = 'PUBLIC' and table_name not in ('ACT_GE_PROPERTY', 'ACT_GE_SCHEMA_LOG')""";

    private record Table(PreparedStatement count, PreparedStatement delete) {}

    private final Connection connection = DriverManager.getConnection(URL, "sa", "");
    private final Map<String, Table> tables = new HashMap<>();
    private final List<Table> referrersFirst = new ArrayList<>();
    private long lastId;

    Database() throws SQLException {}

    /** Ids sort by age and begin again at each reset, so no verdict depends on the scenarios before it. */
    public String nextId() {
        return String.valueOf(1_000_000_000L + ++lastId);
    }

    /** Once the engine has made them. */
    void findTables() throws SQLException {
        try (ResultSet rows = connection.createStatement().executeQuery(TABLES)) {
            while (rows.next()) {
                add(rows.getString(1));
            }
        }
    }

    private void add(String name) throws SQLException {
        if (tables.containsKey(name)) {
            return;
        }
        Table table = new Table(
                connection.prepareStatement("select count(*) from " + name),
                connection.prepareStatement("delete from " + name));
        tables.put(name, table);
        try (ResultSet keys = connection.getMetaData().getExportedKeys(null, "PUBLIC", name)) {
            while (keys.next()) {
                add(keys.getString("FKTABLE_NAME"));
            }
        }
        referrersFirst.add(table);
    }

    /** Far cheaper than one of the engine's queries that finds nothing. */
    public boolean isEmpty(String table) {
        try {
            return isEmpty(tables.get(table));
        } catch (SQLException error) {
            throw new IllegalStateException(error);
        }
    }

    private static boolean isEmpty(Table table) throws SQLException {
        try (ResultSet count = table.count().executeQuery()) {
            return count.next() && count.getLong(1) == 0;
        }
    }

    /**
     * This does not trust the engine to clean up after itself. The foreign keys stay on, as any `set` makes
     * H2 forget every statement that it has parsed.
     */
    void empty() throws SQLException {
        for (Table table : referrersFirst) {
            if (!isEmpty(table)) {
                table.delete().executeUpdate();
            }
        }
        lastId = 0;
    }
}
