package adapter;

import static adapter.Elements.BPMN;
import static adapter.Elements.child;
import static adapter.Elements.is;
import static adapter.Elements.list;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** A BPMN file on its way to the engine. One that we cannot read goes as it is, for the engine to judge. */
public final class Model {
    private static final DocumentBuilder READER;
    private static final Transformer WRITER;

    static {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
            READER = factory.newDocumentBuilder();
            READER.setErrorHandler(new DefaultHandler());
            WRITER = TransformerFactory.newDefaultInstance().newTransformer();
            WRITER.setOutputProperty(OutputKeys.METHOD, "xml");
        } catch (ParserConfigurationException | TransformerException error) {
            throw new IllegalStateException(error);
        }
    }

    private final String original;
    private final List<Element> elements;
    private final Map<String, Element> byId = new HashMap<>();
    private final Map<String, List<String>> sources = new HashMap<>(); // Of sequence flows, by target.
    private Document document;

    Model(String xml) throws IOException {
        original = xml;
        try {
            document = READER.parse(new InputSource(new StringReader(xml)));
        } catch (SAXException unreadable) {
            document = READER.newDocument();
        }
        elements = list(document.getElementsByTagNameNS(BPMN, "*"));
        elements.forEach(element -> byId.put(element.getAttribute("id"), element));
        byId.remove("");
        for (Element flow : all("sequenceFlow")) {
            sources.computeIfAbsent(flow.getAttribute("targetRef"), target -> new ArrayList<>())
                    .add(flow.getAttribute("sourceRef"));
        }
    }

    public List<Element> all(String... tags) {
        return elements.stream().filter(element -> is(element, tags)).toList();
    }

    public Element byId(String id) {
        return byId.get(id);
    }

    /** A reference may have a prefix. */
    Element resolve(String reference) {
        return byId(reference.substring(reference.indexOf(':') + 1).strip());
    }

    Element referredToBy(Element reference) {
        return reference == null ? null : resolve(reference.getTextContent());
    }

    /** A variable is known by the name of what declares it. */
    String variableName(Element data) {
        Element object = is(data, "dataObjectReference") ? resolve(data.getAttribute("dataObjectRef")) : null;
        if (object != null && object.hasAttribute("name")) {
            return object.getAttribute("name");
        }
        return data.getAttribute(data.hasAttribute("name") ? "name" : "id");
    }

    /** That of a task or an event, or null if it names none. */
    public String messageName(Element node) {
        Element message = messageOf(node);
        return message == null ? null : message.getAttribute("name");
    }

    private Element messageOf(Element node) {
        Element definition = child(node, "messageEventDefinition");
        return resolve((definition == null ? node : definition).getAttribute("messageRef"));
    }

    /** The ids of the tasks and events to which this one's message flows lead. */
    List<String> messageFlowTargets(Element sender) {
        return all("messageFlow").stream()
                .filter(flow -> resolve(flow.getAttribute("sourceRef")) == sender)
                .map(flow -> resolve(flow.getAttribute("targetRef")))
                .filter(target -> target != null && !is(target, "participant"))
                .map(target -> target.getAttribute("id"))
                .toList();
    }

    /** The variable for each correlation property of the message that this node sends. */
    Map<String, String> keyOf(Element sender) {
        Map<String, String> key = new LinkedHashMap<>();
        Element message = messageOf(sender);
        for (Element retrieval : all("correlationPropertyRetrievalExpression")) {
            Element path = child(retrieval, "messagePath");
            if (path != null && message != null && resolve(retrieval.getAttribute("messageRef")) == message) {
                key.put(variableName((Element) retrieval.getParentNode()), path.getTextContent().strip());
            }
        }
        return key;
    }

    /** The variable of an instance to which each correlation property is bound. */
    Map<String, String> bindings() {
        Map<String, String> variables = new HashMap<>();
        for (Element binding : all("correlationPropertyBinding")) {
            Element property = resolve(binding.getAttribute("correlationPropertyRef"));
            Element path = child(binding, "dataPath");
            if (property != null && path != null) {
                variables.put(variableName(property), path.getTextContent().strip());
            }
        }
        return variables;
    }

    /** BPMN allows these after an event-based gateway. Both engines take catch events only. */
    public boolean gatewaysLeadToCatchesOrReceiveTasks() {
        List<String> gateways = ids("eventBasedGateway");
        List<String> catches = ids("intermediateCatchEvent");
        List<String> receiveTasks = ids("receiveTask");
        return all("sequenceFlow").stream()
                .filter(flow -> gateways.contains(flow.getAttribute("sourceRef")))
                .map(flow -> flow.getAttribute("targetRef"))
                .allMatch(target -> catches.contains(target) || receiveTasks.contains(target));
    }

    public boolean hasConditionalEvents() {
        return !all("conditionalEventDefinition").isEmpty();
    }

    /** The source of each flow into the node. */
    List<Element> predecessors(Element node) {
        return sources.getOrDefault(node.getAttribute("id"), List.of()).stream().map(this::byId).toList();
    }

    boolean isGatewayArm(Element node) {
        return predecessors(node).stream().anyMatch(source -> is(source, "eventBasedGateway"));
    }

    public boolean startsProcessOn(String... triggers) {
        return scopesThatStartOn(triggers).anyMatch(scope -> scope.getLocalName().equals("process"));
    }

    public boolean startsHandlerOn(String... triggers) {
        return scopesThatStartOn(triggers).anyMatch(scope -> scope.getLocalName().equals("subProcess"));
    }

    private Stream<Node> scopesThatStartOn(String... triggers) {
        return Stream.of(triggers)
                .flatMap(trigger -> all(trigger + "EventDefinition").stream())
                .map(Node::getParentNode)
                .filter(event -> "startEvent".equals(event.getLocalName()))
                .map(Node::getParentNode);
    }

    private List<String> ids(String tag) {
        return all(tag).stream().map(element -> element.getAttribute("id")).toList();
    }

    public String xml() {
        if (document.getDocumentElement() == null) {
            return original;
        }
        StringWriter text = new StringWriter();
        try {
            WRITER.transform(new DOMSource(document.getDocumentElement()), new StreamResult(text));
        } catch (TransformerException error) {
            throw new IllegalStateException(error);
        }
        return text.toString();
    }
}
