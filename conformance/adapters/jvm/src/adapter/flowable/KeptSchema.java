package adapter.flowable;

import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.transform.Source;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.w3c.dom.ls.LSResourceResolver;
import org.xml.sax.ErrorHandler;
import org.xml.sax.SAXException;

/** Flowable compiles its XML schema for each model. This is the JDK's factory, with that done once. */
public final class KeptSchema extends SchemaFactory {
    private static final Map<String, Schema> SCHEMAS = new HashMap<>();
    private static final SchemaFactory JDK = newDefaultInstance();

    static void install() {
        System.setProperty(
                SchemaFactory.class.getName() + ":" + XMLConstants.W3C_XML_SCHEMA_NS_URI,
                KeptSchema.class.getName());
    }

    @Override
    public Schema newSchema(URL location) throws SAXException {
        if (!SCHEMAS.containsKey(location.toString())) {
            SCHEMAS.put(location.toString(), JDK.newSchema(location));
        }
        return SCHEMAS.get(location.toString());
    }

    @Override
    public Schema newSchema(Source[] sources) throws SAXException {
        return JDK.newSchema(sources);
    }

    @Override
    public Schema newSchema() throws SAXException {
        return JDK.newSchema();
    }

    @Override
    public boolean isSchemaLanguageSupported(String language) {
        return JDK.isSchemaLanguageSupported(language);
    }

    @Override
    public void setErrorHandler(ErrorHandler handler) {
        JDK.setErrorHandler(handler);
    }

    @Override
    public ErrorHandler getErrorHandler() {
        return JDK.getErrorHandler();
    }

    @Override
    public void setResourceResolver(LSResourceResolver resolver) {
        JDK.setResourceResolver(resolver);
    }

    @Override
    public LSResourceResolver getResourceResolver() {
        return JDK.getResourceResolver();
    }
}
