package adapter.operaton;

import adapter.Elements;
import adapter.Juel;
import adapter.Model;
import adapter.Refusal;
import jakarta.el.ELException;
import java.util.List;
import java.util.regex.Pattern;
import org.operaton.bpm.engine.ParseException;
import org.operaton.bpm.engine.Problem;
import org.operaton.bpm.engine.ProcessEngineException;
import org.operaton.bpm.engine.RepositoryService;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;

/** Hands Operaton a model, and tells an invalid one from one that is only beyond the engine. */
final class Deploying {
    private static final String CONFORMANCE = "urn:bpmn-conformance:1";
    // What BpmnParse says of models that BPMN allows.
    private static final Pattern LIMITS = Pattern.compile(
            "duplicate signal name|Cannot have more than one|multiple (none )?start events"
                    + "|(subProcess|process) must define a startEvent"
                    + "|Exclusive Gateway .* has (only one outgoing|outgoing sequence flow)"
                    + "|Invalid type, only tFormalExpression"
                    + "|The same scope can not contains an escalation"
                    + "|multiple escalation (event sub|boundary)");
    private static final Pattern TWO_OF_A_KIND =
            Pattern.compile("multiple elements with tag name \\w+EventDefinition");

    private Deploying() {}

    static void deploy(Model model, RepositoryService repository) {
        model.all("conditionalEventDefinition").forEach(Deploying::translateDependencies);
        markAsExecutable(model.all("process"));
        try {
            repository.createDeployment().addString("model.bpmn", model.xml()).deploy();
        } catch (ParseException error) {
            List<String> complaints = error.getResourceReports().stream()
                    .flatMap(report -> report.getErrors().stream())
                    .map(Problem::getMessage)
                    .toList();
            throw Refusal.ofComplaints(complaints, complaint -> LIMITS.matcher(complaint).lookingAt()
                    || complaint.startsWith("Event based gateway can only")
                            && model.gatewaysLeadToCatchesOrReceiveTasks());
        } catch (ProcessEngineException error) {
            Throwable root = Refusal.root(error);
            if (TWO_OF_A_KIND.matcher(String.valueOf(root.getMessage())).find()) {
                throw Refusal.unsupported(root.getMessage());
            }
            throw root instanceof SAXException || root instanceof ELException
                    ? Refusal.rejected(root.getMessage())
                    : error;
        }
    }

    /** The engine silently skips a process that does not say so. If none in a file does, all are meant. */
    private static void markAsExecutable(List<Element> processes) {
        if (processes.stream().noneMatch(process -> process.hasAttribute("isExecutable"))) {
            processes.stream()
                    .filter(process -> process.getElementsByTagNameNS("*", "startEvent").getLength() > 0)
                    .forEach(process -> process.setAttribute("isExecutable", "true"));
        }
    }

    private static void translateDependencies(Element definition) {
        if (definition.getElementsByTagNameNS(CONFORMANCE, "dependencies").getLength() == 0) {
            return;
        }
        List<String> paths = Elements.list(definition.getElementsByTagNameNS(CONFORMANCE, "path")).stream()
                .map(path -> path.getTextContent().strip())
                .distinct()
                .toList();
        if (paths.size() != 1 || !Juel.isName(paths.get(0))) {
            throw Refusal.unsupported(
                    "operaton:variableName takes one variable's name, not the list " + paths);
        }
        Elements.extend(definition, Operaton.VENDOR, "variableName", paths.get(0));
    }
}
