package adapter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.builder.IncompleteElementException;
import org.apache.ibatis.builder.xml.XMLStatementBuilder;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.session.Configuration;

/**
 * The engine's SQL statements, each built when it is first used. A run needs under a hundred, and
 * building them all would be up to half of a start.
 *
 * <p>MyBatis asks whether it has a statement before it builds one. If that raises "incomplete", it hands over
 * the builder to be tried later.
 */
public final class Statements extends Configuration {
    private final Map<String, List<XMLStatementBuilder>> unbuilt = new HashMap<>(); // By short id.
    private String postponed;
    private boolean inUse;

    @Override
    public boolean hasStatement(String id, boolean buildIncomplete) {
        if (inUse || super.hasStatement(id, false)) {
            return super.hasStatement(id, buildIncomplete);
        }
        postponed = id;
        throw new IncompleteElementException(id);
    }

    @Override
    public void addIncompleteStatement(XMLStatementBuilder builder) {
        if (postponed == null) {
            super.addIncompleteStatement(builder);
        } else {
            unbuilt.computeIfAbsent(shortId(postponed), id -> new ArrayList<>()).add(builder);
            postponed = null;
        }
    }

    @Override
    public MappedStatement getMappedStatement(String id) {
        inUse = true;
        List<XMLStatementBuilder> builders = unbuilt.remove(shortId(id));
        if (builders != null) {
            builders.forEach(XMLStatementBuilder::parseStatementNode);
        }
        return super.getMappedStatement(id);
    }

    private static String shortId(String id) {
        return id.substring(id.lastIndexOf('.') + 1);
    }
}
