Feature: A conditional event reads the data that its place can see

  @id:data-condition-sees-inner @bpmn @BPMN:data-scope
  Scenario: A condition in a sub-process waits for that scope's variable, and not for the instance's of the same name
    Given the process "order":
      | id        | element          | in  | trigger    | script        | next          |
      | start     | start event      |     |            |               | box           |
      | box       | sub-process      |     |            |               | done          |
      | box.ready | data object      | box |            |               |               |
      | open      | start event      | box |            |               | reset         |
      | reset     | script task      | box |            | ready = false | fork          |
      | fork      | parallel gateway | box |            |               | hold, prepare |
      | hold      | catch event      | box | when ready |               | ship          |
      | prepare   | user task        | box |            |               | mark          |
      | mark      | script task      | box |            | ready = true  | rest          |
      | rest      | user task        | box |            |               | close         |
      | ship      | user task        | box |            |               | close         |
      | close     | end event        | box |            |               |               |
      | done      | end event        |     |            |               |               |
    And an instance started with ready = false
    When ready is set to true
    Then the instance is waiting at "hold", "prepare"
    When "prepare" is completed
    Then the instance is waiting at "ship", "rest"

  @id:data-condition-sees-inner-part @bpmn @BPMN:data-scope
  Scenario: A change to one field of a sub-process's variable releases a catch in that scope
    Given the process "order":
      | id       | element          | in  | trigger               | next      |
      | start    | start event      |     |                       | box       |
      | box      | sub-process      |     |                       | done      |
      | box.cart | data object      | box |                       |           |
      | open     | start event      | box |                       | fill      |
      | fill     | user task        | box |                       | fork      |
      | fork     | parallel gateway | box |                       | hold, add |
      | hold     | catch event      | box | when cart.total > 100 | ship      |
      | add      | user task        | box |                       | close     |
      | ship     | user task        | box |                       | close     |
      | close    | end event        | box |                       |           |
      | done     | end event        |     |                       |           |
    And an instance started with cart = {"total": 0}
    When "fill" is completed with cart = {"total": 50}
    Then the instance is waiting at "hold", "add"
    When "add" is completed with cart = {"total": 150}
    Then the instance is waiting at "ship"
    And cart.total equals 0

  @id:data-condition-sees-outer @bpmn @BPMN:data-scope
  Scenario: A condition compares a sub-process's variable with the process's
    Given the process "order":
      | id        | element     | in  | trigger            | script      | next  |
      | total     | data object |     |                    |             |       |
      | start     | start event |     |                    |             | box   |
      | box       | sub-process |     |                    |             | done  |
      | box.limit | data object | box |                    |             |       |
      | open      | start event | box |                    |             | set   |
      | set       | script task | box |                    | limit = 100 | hold  |
      | hold      | catch event | box | when total > limit |             | ship  |
      | ship      | user task   | box |                    |             | close |
      | close     | end event   | box |                    |             |       |
      | done      | end event   |     |                    |             |       |
    And an instance started with total = 0, limit = 10
    When total is set to 50
    Then the instance is waiting at "hold"
    When total is set to 150
    Then the instance is waiting at "ship"
    And limit equals 10

  @id:data-condition-outside @bpmn @BPMN:data-scope
  Scenario: A condition beside a sub-process is not met by that scope's variable
    Given the process "order":
      | id        | element          | in  | trigger    | script       | next      |
      | start     | start event      |     |            |              | fork      |
      | fork      | parallel gateway |     |            |              | hold, box |
      | hold      | catch event      |     | when ready |              | ship      |
      | ship      | user task        |     |            |              | done      |
      | box       | sub-process      |     |            |              | done      |
      | box.ready | data object      | box |            |              |           |
      | open      | start event      | box |            |              | prepare   |
      | prepare   | user task        | box |            |              | mark      |
      | mark      | script task      | box |            | ready = true | rest      |
      | rest      | user task        | box |            |              | close     |
      | close     | end event        | box |            |              |           |
      | done      | end event        |     |            |              |           |
    And an instance started with ready = false
    When "prepare" is completed
    Then the instance is waiting at "hold", "rest"
    When ready is set to true
    Then the instance is waiting at "ship", "rest"

  @id:data-condition-in-each-visit @bpmn @BPMN:data-scope
  Scenario: Of two tokens in one sub-process, only the one whose variable is written goes on
    Given the process "order":
      | id        | element          | in  | trigger    | script        | next          |
      | start     | start event      |     |            |               | both          |
      | both      | parallel gateway |     |            |               | first, second |
      | first     | user task        |     |            |               | box           |
      | second    | user task        |     |            |               | box           |
      | box       | sub-process      |     |            |               | done          |
      | box.ready | data object      | box |            |               |               |
      | open      | start event      | box |            |               | reset         |
      | reset     | script task      | box |            | ready = false | fork          |
      | fork      | parallel gateway | box |            |               | hold, prepare |
      | hold      | catch event      | box | when ready |               | ship          |
      | prepare   | user task        | box |            |               | mark          |
      | mark      | script task      | box |            | ready = true  | close         |
      | ship      | user task        | box |            |               | close         |
      | close     | end event        | box |            |               |               |
      | done      | end event        |     |            |               |               |
    And an instance started
    When "first" is completed
    And "second" is completed
    And "prepare" is completed
    Then the instance is waiting at "ship", "hold", "prepare"

  @id:data-boundary-is-outside @ruling @RULING:boundary-sees-outer-data
  Scenario: The condition of a sub-process's boundary reads the data around the sub-process
    Given the process "order":
      | id        | element               | in  | on  | trigger            | script       | next   |
      | start     | start event           |     |     |                    |              | box    |
      | box       | sub-process           |     |     |                    |              | done   |
      | box.risky | data object           | box |     |                    |              |        |
      | open      | start event           | box |     |                    |              | assess |
      | assess    | user task             | box |     |                    |              | mark   |
      | mark      | script task           | box |     |                    | risky = true | pack   |
      | pack      | user task             | box |     |                    |              | close  |
      | close     | end event             | box |     |                    |              |        |
      | alert     | interrupting boundary |     | box | when risky == true |              | audit  |
      | audit     | user task             |     |     |                    |              | done   |
      | done      | end event             |     |     |                    |              |        |
    And an instance started with risky = false
    When "assess" is completed
    Then the instance is waiting at "pack"
    When risky is set to true
    Then the instance is waiting at "audit"

  @id:data-unseen-commit-wakes-nothing @ruling @RULING:commits-wake-who-sees
  Scenario: A write to a sub-process's variable does not wake a condition outside that depends on the same name
    Given the process "order":
      | id        | element          | in  | trigger                      | next      |
      | paid      | data object      |     |                              |           |
      | start     | start event      |     |                              | fork      |
      | fork      | parallel gateway |     |                              | hold, box |
      | hold      | catch event      |     | when paid depending on total | ship      |
      | ship      | user task        |     |                              | done      |
      | box       | sub-process      |     |                              | done      |
      | box.total | data object      | box |                              |           |
      | open      | start event      | box |                              | price     |
      | price     | user task        | box |                              | rest      |
      | rest      | user task        | box |                              | close     |
      | close     | end event        | box |                              |           |
      | done      | end event        |     |                              |           |
    And an instance started with total = 0, paid = false
    When paid is set to true
    And "price" is completed with total = 5
    Then the instance is waiting at "hold", "rest"
    When total is set to 5
    Then the instance is waiting at "ship", "rest"

  @id:data-condition-starts-handler @bpmn @BPMN:data-scope
  Scenario: An event sub-process starts on the variable of a sub-process around it
    Given the process "order":
      | id        | element                | in    | trigger    | script        | next    |
      | start     | start event            |       |            |               | box     |
      | box       | sub-process            |       |            |               | done    |
      | box.risky | data object            | box   |            |               |         |
      | open      | start event            | box   |            |               | reset   |
      | reset     | script task            | box   |            | risky = false | crate   |
      | crate     | sub-process            | box   |            |               | close   |
      | begin     | start event            | crate |            |               | assess  |
      | assess    | user task              | crate |            |               | mark    |
      | mark      | script task            | crate |            | risky = true  | pack    |
      | pack      | user task              | crate |            |               | finish  |
      | finish    | end event              | crate |            |               |         |
      | side      | event sub-process      | crate |            |               |         |
      | alert     | non-interrupting start | side  | when risky |               | audit   |
      | audit     | user task              | side  |            |               | audited |
      | audited   | end event              | side  |            |               |         |
      | close     | end event              | box   |            |               |         |
      | done      | end event              |       |            |               |         |
    And an instance started with risky = false
    When "assess" is completed
    Then the instance is waiting at "pack", "audit"
    And risky equals false
