"""The manual's tables of the commands' options, and of the fields that the two schemas describe."""

import json
import re
from importlib.resources import files

import click
from attrs import fields_dict

from conformance.cli import COMMANDS, main
from conformance.protocol.schema import DEFINITIONS, OPERATIONS
from conformance.reports.export.suite import type_name
from conformance.reports.text import markdown_table
from conformance.scenarios import expectations as then

REPLIES = {
    "hello-reply": "The reply to `hello`",
    "observe-reply": "The reply to `observe`",
    "inspect-reply": "The reply to `inspect`",
    "instance": "An instance",
    "fact": "A fact",
}


def escaped(text):
    return re.sub(r"([|*])", r"\\\1", text)


def option_row(option, context):
    names, meaning = option.get_help_record(context)
    default = re.search(r"\[default: ([^;\]]+)", meaning)
    words = re.sub(r"\s*\[default: .*", "", option.help or "")
    return f"`{names}`".replace("|", r"\|"), escaped(words), f"`{default[1]}`" if default else ""


def command_section(name):
    command = main.get_command(click.Context(main), name)
    context = click.Context(command)
    usage = " ".join(["bpmn-conformance", name, *command.collect_usage_pieces(context)])
    paragraphs = [" ".join(each.split()) for each in re.split(r"\n\s*\n", command.help)]
    rows = [option_row(each, context) for each in command.params if isinstance(each, click.Option)]
    table = markdown_table(["Option", "Meaning", "Default"], rows) if rows else ""
    return "\n\n".join([f"## {name}", f"`{usage}`", *paragraphs, table]).rstrip() + "\n"


def meaning(field, definitions):
    shared = definitions.get(field.get("$ref", "").rpartition("/")[2], {})
    field = shared | field
    choices = ", ".join(f"`{'null' if each is None else each}`" for each in field.get("enum", ()))
    return " ".join(filter(None, [field.get("description"), choices and f"One of {choices}."]))


def spelled(name, schema):
    return f"`{name}`" if name in schema.get("required", ()) else f"[`{name}`]"


def fields(title, schema, definitions):
    rows = [
        (spelled(name, schema), meaning(each, definitions)) for name, each in schema["properties"].items()
    ]
    return markdown_table([title, "Holds"], rows)


def operations():
    rows, users = [], {}
    for op in OPERATIONS:
        request = DEFINITIONS[f"{op}-request"]
        properties = request.get("properties", {})
        rows.append(
            (f"`{op}`", ", ".join(spelled(name, request) for name in properties), request["description"])
        )
        for name, field in properties.items():
            if text := meaning(field, DEFINITIONS):
                users.setdefault((name, text), []).append(f"`{op}`")
    explained = [(f"`{name}`", ", ".join(ops), text) for (name, text), ops in users.items()]
    return "\n".join(
        [
            markdown_table(["`op`", "Fields", "Does"], rows),
            markdown_table(["Field", "Of", "Holds"], explained),
        ]
    )


def results():
    schema = json.loads((files("conformance") / "results.schema.json").read_bytes())
    definitions = schema["definitions"]
    parts = {"The file": schema, "A scenario": definitions["scenario"], "A group": definitions["group"]}
    return "\n".join(fields(title, part, definitions) for title, part in parts.items())


def expectations():
    """Those that an export can hold."""
    kinds = [
        each for each in vars(then).values() if isinstance(each, type) and issubclass(each, then.Expectation)
    ]
    rows = [
        (f"`{type_name(kind)}`", ", ".join(f"`{name}`" for name in fields_dict(kind)), kind.__doc__ or "")
        for kind in kinds
        if kind not in (then.Expectation, then.OfInstance)
    ]
    return markdown_table(["`type`", "Fields", "Holds if"], rows)


def tables():
    """By page and marker."""
    replies = (fields(title, DEFINITIONS[name], DEFINITIONS) for name, title in REPLIES.items())
    return {
        ("commands.md", "commands"): "\n".join(map(command_section, COMMANDS)),
        ("protocol.md", "operations"): operations(),
        ("protocol.md", "replies"): "\n".join(replies),
        ("results.md", "results"): results(),
        ("export.md", "expectations"): expectations(),
    }
