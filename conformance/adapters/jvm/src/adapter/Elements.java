package adapter;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/** Reading and editing one element of a model. */
public final class Elements {
    static final String BPMN = "http://www.omg.org/spec/BPMN/20100524/MODEL";
    private static final List<String> IMPLEMENTATIONS =
            List.of("class", "delegateExpression", "expression", "type");

    private Elements() {}

    /** The marker of the nearest looped activity that is or holds this node, or null. */
    static Element innermostLoop(Node node) {
        if (!(node instanceof Element element)) {
            return null;
        }
        Element loop = child(element, "multiInstanceLoopCharacteristics", "standardLoopCharacteristics");
        return loop != null ? loop : innermostLoop(node.getParentNode());
    }

    public static boolean is(Node node, String... tags) {
        if (node != null && BPMN.equals(node.getNamespaceURI())) {
            for (String tag : tags) {
                if (tag.equals(node.getLocalName())) {
                    return true;
                }
            }
        }
        return false;
    }

    static boolean isSet(Element element, String flag) {
        return List.of("true", "1").contains(element.getAttribute(flag).strip());
    }

    public static List<Element> list(NodeList elements) {
        return IntStream.range(0, elements.getLength()).mapToObj(i -> (Element) elements.item(i)).toList();
    }

    static List<Element> children(Element parent, String... tags) {
        List<Element> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (is(child, tags)) {
                children.add((Element) child);
            }
        }
        return children;
    }

    static Element child(Element parent, String... tags) {
        return children(parent, tags).stream().findFirst().orElse(null);
    }

    /** The names of the attributes that any vendor has added. */
    static List<String> extensionsOf(Element element) {
        NamedNodeMap attributes = element.getAttributes();
        return IntStream.range(0, attributes.getLength())
                .mapToObj(attributes::item)
                .filter(each -> each.getNamespaceURI() != null
                        && !each.getNamespaceURI().equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI))
                .map(Node::getLocalName)
                .toList();
    }

    static boolean isImplemented(Element element) {
        return extensionsOf(element).stream().anyMatch(IMPLEMENTATIONS::contains);
    }

    public static void extend(Element element, Vendor vendor, String attribute, String value) {
        element.setAttributeNS(vendor.namespace(), "vendor:" + attribute, value);
    }

    static Element addExtension(Element node, Vendor vendor, String tag) {
        Document document = node.getOwnerDocument();
        Element extensions = child(node, "extensionElements");
        if (extensions == null) {
            extensions = document.createElementNS(BPMN, qualified(node, "extensionElements"));
            List<Element> before = children(node, "documentation");
            node.insertBefore(extensions,
                    before.isEmpty() ? node.getFirstChild() : before.get(before.size() - 1).getNextSibling());
        }
        return (Element) extensions.appendChild(document.createElementNS(vendor.namespace(), "vendor:" + tag));
    }

    static void makeServiceTask(Element task, Vendor vendor, String expression) {
        extend(task, vendor, "expression", expression);
        task.removeAttribute("implementation");
        task.getOwnerDocument().renameNode(task, BPMN, qualified(task, "serviceTask"));
    }

    private static String qualified(Element sibling, String tag) {
        return sibling.getPrefix() == null ? tag : sibling.getPrefix() + ":" + tag;
    }
}
