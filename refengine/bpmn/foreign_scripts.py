"""Groovy, JavaScript and JUEL scripts whose whole effect is plain to see.

Such a script only prints fixed text, sleeps, sets variables to literals, or throws a BPMN error. Anything
that computes is left unread, since each language has its own rules for numbers, strings and null.
"""

import json
import re
from collections.abc import Iterator

from attrs import frozen

from refengine.bpmn.document import BPMN, Element, text_of
from refengine.bpmn.language.expressions import Constant, Expression
from refengine.bpmn.language.parser import is_variable_name
from refengine.bpmn.vendors import vendor_attributes

# No `$`, which Groovy interpolates, and no escapes, on which the languages differ.
_TEXT = r"""(?:"[^"\\$\r\n]*+"|'[^'\\\r\n]*+')"""
_PRINTED = r"""(?:"(?:[^"\\$\r\n]|\\[nt])*+"|'[^'\\\r\n]*+')"""
_LITERAL = rf"{_TEXT}|true|false|null|0|-?[1-9][0-9]{{0,8}}"
_PACKAGE = r"org\.(?:flowable|activiti|camunda\.bpm|operaton\.bpm)\.engine\.delegate\."

_SET = re.compile(rf"execution\.setVariable\s*+\(\s*+({_TEXT})\s*+,\s*+({_LITERAL})\s*+\)")
_IMPORT = re.compile(rf"import\s++{_PACKAGE}BpmnError")
_THROW = re.compile(rf"throw\s++new\s++({_PACKAGE})?BpmnError\s*+\(\s*+({_TEXT})\s*+(?:,\s*+{_TEXT}\s*+)?\)")
_WITHOUT_EFFECT = {
    "groovy": re.compile(
        rf"(?:System\.out\.|out:\s*+)?print(?:ln)?\s*+(?:{_PRINTED}|\(\s*+{_PRINTED}\s*+\))"
        r"|(?:java\.lang\.)?Thread\.sleep\([0-9]{1,9}\)"  # Work takes no time on the virtual clock.
    ),
    "javascript": re.compile(rf"print\s*+\(\s*+{_PRINTED}\s*+\)"),
}
_PIECE = re.compile(r"""(?:"[^"\r\n]*+"|'[^'\r\n]*+'|/(?!/)|[^;/\r\n])++|//[^\r\n]*+""")


@frozen
class Effect:
    assignments: tuple[tuple[str, Expression], ...] = ()
    error: str | None = None  # The code that it throws.


def effect_of(task: Element) -> Effect | None:
    """None if the task's script is in none of these languages. A ValueError if it does more."""
    language = task.get("scriptFormat", "").strip().lower()
    script = task.find(f"{BPMN}script")
    if language not in ("groovy", "javascript", "juel") or "resource" in dict(vendor_attributes(task)):
        return None
    assignments: list[tuple[str, Expression]] = []
    imported, error = False, None
    for statement in _statements("" if script is None else text_of(script), language):
        setter, thrown = _SET.fullmatch(statement), _THROW.fullmatch(statement)
        if error is None and setter and is_variable_name(setter[1][1:-1]):
            assignments.append((setter[1][1:-1], _constant(setter[2])))
        elif language == "groovy" and _IMPORT.fullmatch(statement):
            imported = True
        elif language != "juel" and thrown and (thrown[1] or imported) and not (assignments or error):
            error = thrown[2][1:-1]
        elif language == "juel" or not _WITHOUT_EFFECT[language].fullmatch(statement):
            raise ValueError(f"it is in {language}, and {statement[:60]!r} is not among the statements read")
    if error == "":
        raise ValueError("the error that it throws has no code")
    return Effect(tuple(assignments), error)


def _statements(script: str, language: str) -> Iterator[str]:
    if language == "juel":
        is_one_expression = script.startswith(("${", "#{")) and script.endswith("}")
        if is_one_expression:
            yield script[2:-1].strip()
        elif script:
            raise ValueError("it is in juel, and is not one expression")
        return
    pieces = (piece.strip() for piece in _PIECE.findall(script))
    yield from (piece for piece in pieces if piece and not piece.startswith("//"))


def _constant(literal: str) -> Constant:
    return Constant(literal[1:-1] if literal[0] in "\"'" else json.loads(literal))
