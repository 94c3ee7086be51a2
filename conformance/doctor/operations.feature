Feature: What every adapter must get right
  Scenarios with one name are one check, which holds if any of them passes.
  The description of the first says what a failure probably means.

  Scenario: deploy, start, complete and observe
    `observe` must list an instance under the name that `start` gave it, even after it has ended, with the
    ids of its events and activities. Reply only when the engine has settled.

    Given the process "probe":
      | id    | element     | next |
      | start | start event | work |
      | work  | user task   | done |
      | done  | end event   |      |
    And an instance started
    Then the instance is waiting at "work"
    And "work" has not completed
    When "work" is completed
    Then the instance has completed
    And "start", "work", "done" have completed in that order

  Scenario: two instances
    A request reaches the wrong instance, or `observe` mixes up what belongs to each.

    Given the process "probe":
      | id    | element     | next |
      | start | start event | work |
      | work  | user task   | done |
      | done  | end event   |      |
    And an instance "first" started
    And an instance "second" started
    And an instance "third" started
    When "work" is completed in "second"
    Then the instance "second" has completed
    And the instance "first" is waiting at "work"
    And the instance "third" is waiting at "work"
    And "work" has not completed in "first"
    And the process "probe" has 3 instances

  Scenario: variables
    The variables of `start` or `complete` are dropped, or change on their way: check types, nesting and UTF-8.

    Given the process "probe":
      | id    | element     | next |
      | start | start event | work |
      | work  | user task   | hold |
      | hold  | user task   | done |
      | done  | end event   |      |
    And an instance started with total = 1, order = {"city": "Zürich ✓", "items": [1.5, true]}
    Then total equals 1
    And order equals {"city": "Zürich ✓", "items": [1.5, true]}
    When "work" is completed with total = 2
    Then total equals 2

  Scenario: a true condition
    Conditions are never true. The `dialect` in `hello` may not be the engine's, the engine may want them
    wrapped in something, or they cannot see the variables.

    Given the process "probe":
      | id     | element           | next                               |
      | start  | start event       | choose                             |
      | choose | exclusive gateway | high if total > 100, low otherwise |
      | high   | user task         | done                               |
      | low    | user task         | done                               |
      | done   | end event         |                                    |
    And an instance started with total = 150
    Then the instance is waiting at "high"

  Scenario: a false condition
    Conditions are always true. Some engines silently take one in a language they do not know as true:
    check the `dialect` in `hello`, and what the engine wants a condition wrapped in.

    Given the process "probe":
      | id     | element           | next                               |
      | start  | start event       | choose                             |
      | choose | exclusive gateway | high if total > 100, low otherwise |
      | high   | user task         | done                               |
      | low    | user task         | done                               |
      | done   | end event         |                                    |
    And an instance started with total = 50
    Then the instance is waiting at "low"

  Scenario: the dialect
    The `dialect` in `hello` is not the engine's, or objects and lists reach conditions in a form that
    they cannot index.

    Given the process "probe":
      | id     | element           | next                                                        |
      | start  | start event       | choose                                                      |
      | choose | exclusive gateway | high if order.tags[0] == "rush" and not held, low otherwise |
      | high   | user task         | done                                                        |
      | low    | user task         | done                                                        |
      | done   | end event         |                                                             |
    And an instance "free" started with order = {"tags": ["rush"]}, held = false
    And an instance "held" started with order = {"tags": ["rush"]}, held = true
    Then the instance "free" is waiting at "high"
    And the instance "held" is waiting at "low"

  Scenario: the error not-waiting
    Completing a task that holds no token must be answered with the error kind `not-waiting`.

    Given the process "probe":
      | id    | element     | next  |
      | start | start event | work  |
      | work  | user task   | later |
      | later | user task   | done  |
      | done  | end event   |       |
    And an instance started
    When "later" is completed
    Then nothing was waiting for it
    And the instance is waiting at "work"

  Scenario: the error rejected
    No invalid model, such as one with a flow to nowhere, was answered with the error kind `rejected`. Have the
    engine parse and validate in `deploy`, and turn its complaint into that kind.

    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="probes" targetNamespace="urn:probe">
        <process id="probe" isExecutable="true">
          <startEvent id="start"><outgoing>flow</outgoing></startEvent>
          <sequenceFlow id="flow" sourceRef="start" targetRef="nowhere"/>
        </process>
      </definitions>
      """
    Then the model is rejected

  Scenario: the error rejected
    Given the model:
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="probe"></definitions>
      """
    Then the model is rejected

  Scenario: a message that nothing waits for
    The answer must be `not-waiting`, or `ok` if the engine keeps the message; never another error.

    Given the process "probe":
      | id    | element     | trigger    | next |
      | start | start event |            | work |
      | work  | user task   |            | wait |
      | wait  | catch event | message go | done |
      | done  | end event   |            |      |
    And an instance started
    When the message "go" is sent
    Then the instance is waiting at "work"
