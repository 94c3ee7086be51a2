Feature: When the conditions of a scope are evaluated
  A scope's conditions are evaluated when it is entered, and after each commit made anywhere in the instance.

  @id:scope-boundary-true-at-entry @srd @SRD-048:FR-9 @BPMN:interrupting-boundary
  @cell:conditional:interrupting-boundary @fault:no-evaluation-at-arming
  Scenario: A boundary that is true on entry interrupts its sub-process
    Given the process "order":
      | id     | element               | in   | on   | trigger          | next   |
      | start  | start event           |      |      |                  | work   |
      | work   | sub-process           |      |      |                  | ship   |
      | ship   | user task             |      |      |                  | done   |
      | done   | end event             |      |      |                  |        |
      | begin  | start event           | work |      |                  | pick   |
      | pick   | task                  | work |      |                  | pack   |
      | pack   | user task             | work |      |                  | finish |
      | finish | end event             | work |      |                  |        |
      | large  | interrupting boundary |      | work | when total > 100 | review |
      | review | user task             |      |      |                  | done   |
    And an instance "large" started with total = 150
    And an instance "small" started with total = 0
    Then the instance "large" is waiting at "review"
    And the instance "small" is waiting at "pack"

  @id:scope-boundary-before-contents @ruling @RULING:boundary-before-host
  Scenario: A boundary that is true on entry fires before the sub-process does anything
    Given the process "order":
      | id     | element               | in   | on   | trigger          | next   |
      | start  | start event           |      |      |                  | work   |
      | work   | sub-process           |      |      |                  | ship   |
      | ship   | user task             |      |      |                  | done   |
      | done   | end event             |      |      |                  |        |
      | begin  | start event           | work |      |                  | pick   |
      | pick   | task                  | work |      |                  | pack   |
      | pack   | user task             | work |      |                  | finish |
      | finish | end event             | work |      |                  |        |
      | large  | interrupting boundary |      | work | when total > 100 | review |
      | review | user task             |      |      |                  | done   |
    And an instance "large" started with total = 150
    And an instance "small" started with total = 0
    Then the instance "large" is waiting at "review"
    And "pick" has not completed in "large"
    And "pick" has completed once in "small"

  @id:scope-handler-true-at-start @ruling @RULING:conditional-handler
  @cell:conditional:interrupting-start @fault:no-evaluation-at-arming
  Scenario: An interrupting handler that is true of the start variables takes over at once
    Given the process "order":
      | id      | element            | in      | trigger          | next    |
      | start   | start event        |         |                  | pack    |
      | pack    | user task          |         |                  | done    |
      | done    | end event          |         |                  |         |
      | handler | event sub-process  |         |                  |         |
      | large   | interrupting start | handler | when total > 100 | review  |
      | review  | user task          | handler |                  | handled |
      | handled | end event          | handler |                  |         |
    And an instance started with total = 150
    Then the instance is waiting at "review"

  @id:scope-boundary-between-scripts @ruling @RULING:sweep-before-next-node
  @cell:conditional:interrupting-boundary @fault:no-evaluation-between-steps
  Scenario: The script after the one that crosses the limit never runs
    Given the process "order":
      | id     | element               | in   | on   | trigger          | script             | next   |
      | total  | property              |      |      |                  |                    |        |
      | start  | start event           |      |      |                  |                    | work   |
      | work   | sub-process           |      |      |                  |                    | done   |
      | done   | end event             |      |      |                  |                    |        |
      | begin  | start event           | work |      |                  |                    | first  |
      | first  | script task           | work |      |                  | total = total + 60 | second |
      | second | script task           | work |      |                  | total = total + 60 | third  |
      | third  | script task           | work |      |                  | total = total + 60 | finish |
      | finish | end event             | work |      |                  |                    |        |
      | large  | interrupting boundary |      | work | when total > 100 |                    | review |
      | review | user task             |      |      |                  |                    | done   |
    And an instance started with total = 0
    Then the instance is waiting at "review"
    And "first" has completed once
    And "third" has not completed
    And total equals 120

  @id:scope-handler-sees-brief-truth @ruling @RULING:sweep-before-next-node
  @cell:conditional:non-interrupting-start @fault:no-evaluation-between-steps
  Scenario: A handler sees a value that lasts from one script to the next
    Given the process "order":
      | id      | element                | in      | trigger          | script      | next    |
      | start   | start event            |         |                  |             | raise   |
      | raise   | script task            |         |                  | total = 150 | lower   |
      | lower   | script task            |         |                  | total = 0   | pack    |
      | pack    | user task              |         |                  |             | done    |
      | done    | end event              |         |                  |             |         |
      | handler | event sub-process      |         |                  |             |         |
      | large   | non-interrupting start | handler | when total > 100 |             | review  |
      | review  | user task              | handler |                  |             | handled |
      | handled | end event              | handler |                  |             |         |
    And an instance started with total = 0
    Then the instance is waiting at "pack", "review"

  @id:scope-handler-one-commit @bpmn @BPMN:non-interrupting-event-sub-process @BPMN:condition
  @cell:conditional:non-interrupting-start @fault:one-fire-per-variable
  Scenario: One commit of three variables runs a handler once
    Given the process "order":
      | id      | element                | in      | trigger                          | next    |
      | start   | start event            |         |                                  | pack    |
      | pack    | user task              |         |                                  | done    |
      | done    | end event              |         |                                  |         |
      | handler | event sub-process      |         |                                  |         |
      | ready   | non-interrupting start | handler | when paid or signed or stock > 0 | review  |
      | review  | user task              | handler |                                  | handled |
      | handled | end event              | handler |                                  |         |
    And an instance started with paid = false, signed = false, stock = 0
    When one commit sets paid = true, signed = true, stock = 3
    Then the instance is waiting at "pack", "review"

  @id:scope-handler-no-half-commit @ruling @RULING:conditional-handler
  @cell:conditional:interrupting-start @fault:one-fire-per-variable
  Scenario: A handler never sees half of a commit
    Given the process "order":
      | id         | element            | in      | trigger              | next     |
      | start      | start event        |         |                      | transfer |
      | transfer   | user task          |         |                      | audit    |
      | audit      | user task          |         |                      | done     |
      | done       | end event          |         |                      |          |
      | handler    | event sub-process  |         |                      |          |
      | unbalanced | interrupting start | handler | when debit != credit | repair   |
      | repair     | user task          | handler |                      | handled  |
      | handled    | end event          | handler |                      |          |
    And an instance started with debit = 0, credit = 0
    When "transfer" is completed with debit = 50, credit = 50
    Then the instance is waiting at "audit"
    When debit is set to 70
    Then the instance is waiting at "repair"

  @id:scope-inner-write-outer-catch @bpmn @BPMN:sub-process @BPMN:catch @SRD-048:FR-10
  Scenario: A write two levels down releases a catch at the top
    Given the process "order":
      | id      | element          | in    | trigger          | next         |
      | total   | property         |       |                  |              |
      | start   | start event      |       |                  | fork         |
      | fork    | parallel gateway |       |                  | large, outer |
      | large   | catch event      |       | when total > 100 | review       |
      | review  | user task        |       |                  | done         |
      | done    | end event        |       |                  |              |
      | outer   | sub-process      |       |                  | done         |
      | begin-o | start event      | outer |                  | inner        |
      | inner   | sub-process      | outer |                  | end-o        |
      | end-o   | end event        | outer |                  |              |
      | begin-i | start event      | inner |                  | price        |
      | price   | user task        | inner |                  | pack         |
      | pack    | user task        | inner |                  | end-i        |
      | end-i   | end event        | inner |                  |              |
    And an instance started with total = 0
    Then the instance is waiting at "large", "price"
    When "price" is completed with total = 150
    Then the instance is waiting at "review", "pack"

  @id:scope-undeclared-write @ruling @RULING:instance-data
  Scenario: A variable that no scope declares is the instance's, though a sub-process writes it
    Given the process "order":
      | id     | element     | in   | next   |
      | start  | start event |      | work   |
      | work   | sub-process |      | ship   |
      | ship   | user task   |      | done   |
      | done   | end event   |      |        |
      | begin  | start event | work | price  |
      | price  | user task   | work | pack   |
      | pack   | user task   | work | finish |
      | finish | end event   | work |        |
    And an instance started with total = 0
    When "price" is completed with total = 150
    Then total equals 150
    When "pack" is completed
    Then the instance is waiting at "ship"
    And total equals 150

  @id:scope-handler-write-releases-main-flow @bpmn @BPMN:non-interrupting-event-sub-process @BPMN:catch
  Scenario: A handler's write releases a catch in the main flow
    Given the process "order":
      | id      | element                | in      | trigger          | script             | next    |
      | total   | property               |         |                  |                    |         |
      | start   | start event            |         |                  |                    | funded  |
      | funded  | catch event            |         | when total > 100 |                    | ship    |
      | ship    | user task              |         |                  |                    | done    |
      | done    | end event              |         |                  |                    |         |
      | handler | event sub-process      |         |                  |                    |         |
      | paid    | non-interrupting start | handler | message payment  |                    | book    |
      | book    | script task            | handler |                  | total = total + 60 | handled |
      | handled | end event              | handler |                  |                    |         |
    And an instance started with total = 0
    When the message "payment" is sent
    Then the instance is waiting at "funded"
    When the message "payment" is sent
    Then the instance is waiting at "ship"

  @id:scope-handler-resets-itself @bpmn @BPMN:non-interrupting-event-sub-process @BPMN:condition
  Scenario: A handler that makes its own condition false is ready for the next rise
    Given the process "order":
      | id      | element                | in      | trigger        | script    | next    |
      | stock   | property               |         |                |           |         |
      | start   | start event            |         |                |           | pack    |
      | pack    | user task              |         |                |           | done    |
      | done    | end event              |         |                |           |         |
      | handler | event sub-process      |         |                |           |         |
      | low     | non-interrupting start | handler | when stock < 5 |           | refill  |
      | refill  | script task            | handler |                | stock = 9 | handled |
      | handled | end event              | handler |                |           |         |
    And an instance started with stock = 9
    When stock is set to 2
    Then "handled" has fired once
    When stock is set to 2
    Then "handled" has fired twice
    And stock equals 9

  @id:scope-handler-not-evaluated-before-entry @bpmn @BPMN:sub-process @BPMN:interrupting-event-sub-process
  Scenario: A handler's condition is not watched before its sub-process is entered
    Given the process "order":
      | id      | element            | in      | trigger          | next    |
      | start   | start event        |         |                  | prepare |
      | prepare | user task          |         |                  | work    |
      | work    | sub-process        |         |                  | done    |
      | done    | end event          |         |                  |         |
      | begin   | start event        | work    |                  | pack    |
      | pack    | user task          | work    |                  | finish  |
      | finish  | end event          | work    |                  |         |
      | handler | event sub-process  | work    |                  |         |
      | large   | interrupting start | handler | when total > 100 | review  |
      | review  | user task          | handler |                  | handled |
      | handled | end event          | handler |                  |         |
    And an instance started with total = 0
    When total is set to 150
    And total is set to 0
    And "prepare" is completed
    Then the instance is waiting at "pack"
    When total is set to 150
    Then the instance is waiting at "review"

  @id:scope-handler-dependencies @ruling @RULING:conditional-handler
  Scenario: A handler's condition is evaluated only after commits to the paths it declares
    Given the process "order":
      | id      | element                | in      | trigger                                | next    |
      | start   | start event            |         |                                        | pack    |
      | pack    | user task              |         |                                        | done    |
      | done    | end event              |         |                                        |         |
      | handler | event sub-process      |         |                                        |         |
      | over    | non-interrupting start | handler | when total > budget depending on total | review  |
      | review  | user task              | handler |                                        | handled |
      | handled | end event              | handler |                                        |         |
    And an instance started with total = 50, budget = 100
    When budget is set to 10
    Then the instance is waiting at "pack"
    When total is set to 60
    Then the instance is waiting at "pack", "review"

  @id:scope-inner-handler-waits-for-entry
  @fuzzed
  @bpmn @BPMN:sub-process @BPMN:non-interrupting-event-sub-process
  Scenario: A conditional handler two levels down is not armed by the outer sub-process
    Given the process "order":
      | id      | element                | in      | trigger          | next    |
      | start   | start event            |         |                  | outer   |
      | outer   | sub-process            |         |                  | done    |
      | done    | end event              |         |                  |         |
      | begin-o | start event            | outer   |                  | pick    |
      | pick    | user task              | outer   |                  | inner   |
      | inner   | sub-process            | outer   |                  | end-o   |
      | end-o   | end event              | outer   |                  |         |
      | begin-i | start event            | inner   |                  | pack    |
      | pack    | user task              | inner   |                  | end-i   |
      | end-i   | end event              | inner   |                  |         |
      | handler | event sub-process      | inner   |                  |         |
      | large   | non-interrupting start | handler | when total > 100 | review  |
      | review  | user task              | handler |                  | handled |
      | handled | end event              | handler |                  |         |
    And an instance started with total = 0
    When total is set to 150
    Then the instance is waiting at "pick"
    When total is set to 0
    And "pick" is completed
    And total is set to 150
    Then the instance is waiting at "pack", "review"
