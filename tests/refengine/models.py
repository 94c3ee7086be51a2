"""Small BPMN files, written out."""

import re

import pytest

from refengine import Engine, ModelError, load

NAMESPACES = (
    'xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:conf="urn:bpmn-conformance:1" '
    'xmlns:camunda="http://camunda.org/schema/1.0/bpmn" xmlns:operaton="http://operaton.org/schema/1.0/bpmn" '
    'xmlns:zeebe="http://camunda.org/schema/zeebe/1.0" xmlns:flowable="http://flowable.org/bpmn" '
    'xmlns:other="urn:other"'
)


def model(body, root=""):
    """`root` is on line 2. The process `p` has a start event `s`, and `body` begins on line 4."""
    return (
        f'<definitions {NAMESPACES}>\n{root}\n<process id="p"><startEvent id="s"/>\n'
        f"{body}\n</process></definitions>"
    )


def for_flowable(source):
    """With no other vendor's namespace."""
    return re.sub(r'xmlns:(camunda|operaton|zeebe)="[^"]*"', "", source)


def flow(source, target):
    return f'<sequenceFlow sourceRef="{source}" targetRef="{target}"/>'


def node(tag, content="", attributes=""):
    """The element `x`, with a flow from the start."""
    return f'<{tag} id="x" {attributes}>{content}</{tag}>{flow("s", "x")}'


def catch(definition):
    return node("intermediateCatchEvent", definition)


def conditional(text, attributes="", extensions=""):
    return (
        f"<conditionalEventDefinition {attributes}><extensionElements>{extensions}</extensionElements>"
        f"<condition><![CDATA[{text}]]></condition></conditionalEventDefinition>"
    )


def extensions(content):
    return f"<extensionElements>{content}</extensionElements>"


def refusal(source):
    with pytest.raises(ModelError) as raised:
        load(source)
    return raised.value


def started(source, **variables):
    engine = Engine()
    engine.deploy(load(source))
    return engine, engine.start("p", variables)


# A gateway after `x`, whose flow `yes` reads `ok`.
READER = (
    '<endEvent id="e"/><exclusiveGateway id="g"/>'
    f'{flow("x", "g")}<sequenceFlow id="yes" sourceRef="g" targetRef="e">'
    "<conditionExpression>ok</conditionExpression></sequenceFlow>"
)
SPIFF = 'xmlns:spiff="http://spiffworkflow.org/bpmn/schema/1.0/core"'
