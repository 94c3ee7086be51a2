package adapter.operaton;

import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.validation.SchemaFactory;
import org.operaton.bpm.engine.impl.bpmn.parser.BpmnParse;
import org.operaton.bpm.engine.impl.bpmn.parser.BpmnParser;
import org.operaton.bpm.engine.impl.util.ReflectUtil;

/** Operaton compiles its XML schema for each model that it reads. This is its parser, with that done once. */
final class KeptSchema extends BpmnParser {
    private static SAXParser validating;

    private KeptSchema(BpmnParser own) {
        super(own.getExpressionManager(), BpmnParse::new);
        setParseListeners(own.getParseListeners());
    }

    static BpmnParse parse(BpmnParser own) {
        BpmnParse parse = new KeptSchema(own).createParse();
        parse.setSchemaResource(null);
        return parse;
    }

    @Override
    protected void enableSchemaValidation(boolean enabled) {}

    @Override
    protected SAXParser getSaxParser() throws Exception {
        if (validating == null) {
            SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
            factory.setFeature(NAMESPACE_PREFIXES, true);
            var location = ReflectUtil.getResource(BPMN_20_SCHEMA_LOCATION);
            factory.setSchema(SchemaFactory.newDefaultInstance().newSchema(location));
            setXxeProcessing(factory);
            validating = factory.newSAXParser();
        }
        return validating;
    }
}
