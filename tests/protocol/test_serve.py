import json
import subprocess
import sys

import pytest

BAD_REQUESTS = [
    (b"not json", None, "engine", "is not JSON"),
    (b"\xff\xfe", None, "engine", "is not JSON"),
    (b"[" * 200_000, None, "engine", "nested too deeply"),
    (b'{"id": NaN, "op": "reset"}', None, "engine", "NaN"),
    (b"[]", None, "engine", "request must be object"),
    (b'{"op": "reset"}', None, "engine", "['id']"),
    (b'{"id": 1}', 1, "engine", "['op']"),
    (b'{"id": 2, "op": "__init__"}', 2, "unsupported", "no operation '__init__'"),
    (b'{"id": 3, "op": ["reset"]}', 3, "unsupported", "no operation"),
    (b'{"id": 4, "op": "hello", "protocol": 2}', 4, "engine", "request.protocol"),
    (b'{"id": 5, "op": "signal"}', 5, "engine", "['name']"),
    (b'{"id": 6, "op": "set", "instance": "a", "variables": 1}', 6, "engine", "request.variables"),
    (b'{"id": 7, "op": "set", "instance": "a", "variables": {}}', 7, "engine", "no instance 'a'"),
    (b'{"id": 8, "op": "start", "process": "p", "instance": "a"}', 8, "engine", "no process 'p'"),
    (b'{"id": 9, "op": "deploy", "xml": "<a"}', 9, "rejected", "not well-formed"),
    (b'{"id": 10, "op": "deploy", "xml": "\\ud800"}', 10, "rejected", "not well-formed"),
    (b'{"id": 11, "op": "advance", "duration": "soon"}', 11, "engine", "soon"),
]
LAST = b'\n\r\n{"id": 99, "op": "observe", "unknown": 1}'


@pytest.fixture(scope="module")
def replies():
    requests = b"\n".join(line for line, *_ in BAD_REQUESTS) + LAST
    served = subprocess.run(
        [sys.executable, "-m", "conformance", "serve"], input=requests, capture_output=True
    )
    assert (served.returncode, served.stderr) == (0, b"")
    return list(map(json.loads, served.stdout.splitlines()))


@pytest.mark.parametrize("index", range(len(BAD_REQUESTS)))
def test_a_bad_request_gets_an_error_that_names_the_cause(replies, index):
    _, number, kind, message = BAD_REQUESTS[index]
    assert (replies[index]["id"], replies[index]["error"]["kind"]) == (number, kind)
    assert message in replies[index]["error"]["message"]


def test_it_goes_on_serving_and_skips_blank_lines(replies):
    [last] = replies[len(BAD_REQUESTS) :]
    assert (last["id"], last["ok"]["instances"]) == (99, [])
