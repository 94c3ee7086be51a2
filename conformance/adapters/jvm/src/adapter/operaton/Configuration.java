package adapter.operaton;

import adapter.Database;
import adapter.Journal;
import adapter.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.ibatis.builder.xml.XMLConfigBuilder;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.defaults.DefaultSqlSessionFactory;
import org.operaton.bpm.engine.impl.cfg.StandaloneInMemProcessEngineConfiguration;
import org.operaton.bpm.engine.impl.history.HistoryLevel;
import org.operaton.bpm.engine.impl.history.event.HistoryEventType;
import org.operaton.bpm.engine.impl.history.event.HistoryEventTypes;

/** Operaton's defaults, but for what runs in the background and what no BPMN model needs. */
final class Configuration extends StandaloneInMemProcessEngineConfiguration {
    Configuration(Journal journal, Database database) {
        setJdbcUrl(Database.URL);
        setDatabaseSchemaUpdate(DB_SCHEMA_UPDATE_TRUE);
        setForceCloseMybatisConnectionPool(false);
        setIdGenerator(database::nextId);
        setHostname("adapter");
        setJobExecutorActivate(false);
        setMetricsEnabled(false);
        setCustomHistoryLevels(List.of(new VariablesOnly()));
        setHistory(VariablesOnly.NAME);
        setHistoryCleanupEnabled(false);
        setDmnEnabled(false);
        setCmmnEnabled(false);
        setEnforceHistoryTimeToLive(false);
        // Objects and lists are stored serialized. Reading one must never count as writing it.
        setImplicitVariableUpdateDetectionEnabled(false);
        setBpmnParseFactory(KeptSchema::parse);
        setBeans(journal.outbox.asBeans());
        setCustomPostBPMNParseListeners(new ArrayList<>(List.of(new Recorder(journal))));
    }

    /**
     * For a restart. All that is handed on is the way to the database: its connections, and the SQL
     * statements, which take a second to read and hold no data.
     */
    Configuration following(Configuration closed) {
        setDataSource(closed.getDataSource());
        setDatabaseType(closed.getDatabaseType());
        setSqlSessionFactory(closed.getSqlSessionFactory());
        setSchemaOperationsCommand(context -> null);
        return this;
    }

    /** As Operaton's own, but with {@link Statements}. */
    @Override
    protected void initSqlSessionFactory() {
        if (sqlSessionFactory != null) {
            return;
        }
        Properties properties = new Properties();
        properties.put("prefix", databaseTablePrefix);
        initSqlSessionFactoryProperties(properties, databaseTablePrefix, databaseType);
        var parser = new XMLConfigBuilder(Statements.class, getMyBatisXmlConfigurationSteam(), "", properties);
        var statements = parser.parse();
        statements.setEnvironment(new Environment("default", transactionFactory, dataSource));
        statements.setDefaultExecutorType(ExecutorType.BATCH);
        sqlSessionFactory = new DefaultSqlSessionFactory(statements);
    }

    /** History is read only for the variables of an instance that has ended. */
    private static final class VariablesOnly implements HistoryLevel {
        static final String NAME = "variables-only";

        @Override
        public int getId() {
            return 100;
        }

        @Override
        public String getName() {
            return NAME;
        }

        @Override
        public boolean isHistoryEventProduced(HistoryEventType type, Object entity) {
            return type == HistoryEventTypes.VARIABLE_INSTANCE_CREATE
                    || type == HistoryEventTypes.VARIABLE_INSTANCE_UPDATE
                    || type == HistoryEventTypes.VARIABLE_INSTANCE_DELETE;
        }
    }
}
