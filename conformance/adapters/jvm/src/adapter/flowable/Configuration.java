package adapter.flowable;

import adapter.Database;
import adapter.Journal;
import adapter.Statements;
import java.io.Reader;
import java.util.List;
import java.util.Properties;
import org.apache.ibatis.builder.xml.XMLConfigBuilder;
import org.apache.ibatis.mapping.Environment;
import org.flowable.common.engine.impl.history.HistoryLevel;
import org.flowable.engine.impl.cfg.StandaloneInMemProcessEngineConfiguration;
import org.flowable.engine.impl.history.DefaultHistoryConfigurationSettings;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;

/** Flowable's defaults, but for what runs in the background and what no BPMN model needs. */
final class Configuration extends StandaloneInMemProcessEngineConfiguration {
    Configuration(Journal journal, Database database) {
        setJdbcUrl(Database.URL);
        setDatabaseSchemaUpdate(DB_SCHEMA_UPDATE_TRUE);
        setForceCloseMybatisConnectionPool(false);
        setBulkInsertEnabled(false); // Each would be a statement of its own, to be built and parsed.
        setIdGenerator(database::nextId);
        setAsyncExecutorActivate(false);
        // `executeJob` plans a retry before the failure is rolled back, and would wait for its own locks.
        setFailedJobCommandFactory((job, failure) -> context -> null);
        setDisableIdmEngine(true);
        setDisableEventRegistry(true);
        setEnableConfiguratorServiceLoader(false);
        setHistoryLevel(HistoryLevel.ACTIVITY);
        setHistoryConfigurationSettings(new VariablesOnly(this));
        setCreateDiagramOnDeploy(false);
        setEnableSafeBpmnXml(true);
        // Objects and lists are stored serialized. Reading one must never count as writing it.
        setSerializableVariableTypeTrackDeserializedObjects(false);
        setBeans(journal.outbox.asBeans());
        setPostBpmnParseHandlers(List.of(new Failing(), new Iterations(journal)));
        setAgendaOperationRunner(new Handlers(journal));
    }

    /**
     * For a restart. All that is handed on is the way to the database: its connections, and the SQL
     * statements, which take a second to read and hold no data.
     */
    Configuration following(Configuration closed) {
        setDataSource(closed.getDataSource());
        setDatabaseType(closed.getDatabaseType());
        setSqlSessionFactory(closed.getSqlSessionFactory());
        setSchemaManagementCmd(context -> null);
        return this;
    }

    /** As Flowable's own, but with {@link Statements}. */
    @Override
    public org.apache.ibatis.session.Configuration initMybatisConfiguration(
            Environment environment, Reader reader, Properties properties) {
        XMLConfigBuilder parser;
        try {
            parser = XMLConfigBuilder.class
                    .getConstructor(Class.class, Reader.class, String.class, Properties.class)
                    .newInstance(Statements.class, reader, "", properties);
        } catch (ReflectiveOperationException absent) { // From the MyBatis of Flowable 7.0.0.
            return super.initMybatisConfiguration(environment, reader, properties);
        }
        parser.getConfiguration().setDatabaseId(databaseType);
        parser.getConfiguration().setEnvironment(environment);
        initMybatisTypeHandlers(parser.getConfiguration());
        return parseMybatisConfiguration(parser);
    }

    /** History is read only for the variables of an instance that has ended. */
    private static final class VariablesOnly extends DefaultHistoryConfigurationSettings {
        VariablesOnly(Configuration configuration) {
            super(configuration);
        }

        @Override
        public boolean isHistoryEnabledForProcessInstance(ExecutionEntity instance) {
            return false;
        }

        @Override
        public boolean isHistoryEnabledForActivity(String definition, String activity) {
            return false;
        }
    }
}
