Feature: Data associations fill a task's inputs as it starts, and carry its outputs away as it completes
  Under "inputs" the left side is the task's data input. Under "outputs" the left side is a variable outside.

  @id:association-copies-output @bpmn @BPMN:data-association
  Scenario: An output is copied to its target before the next gateway chooses
    Given the process "order":
      | id     | element           | outputs           | next                               |
      | start  | start event       |                   | review                             |
      | review | user task         | approved = answer | choose                             |
      | choose | exclusive gateway |                   | ship if approved, refuse otherwise |
      | ship   | user task         |                   | done                               |
      | refuse | user task         |                   | done                               |
      | done   | end event         |                   |                                    |
    And an instance started with approved = false
    When "review" is completed with answer = true
    Then the instance is waiting at "ship"
    And approved equals true

  @id:association-output-is-local @bpmn @BPMN:data-association
  Scenario: An output does not replace the process's variable of the same name
    Given the process "order":
      | id    | element     | outputs      | next  |
      | start | start event |              | quote |
      | quote | user task   | fee = amount | ship  |
      | ship  | user task   |              | done  |
      | done  | end event   |              |       |
    And an instance started with amount = 100, fee = 0
    When "quote" is completed with amount = 5
    Then fee equals 5
    And amount equals 100

  @id:association-transforms-output @bpmn @BPMN:data-association
  Scenario: A transformation computes the target from an output and the data around the task
    Given the process "order":
      | id    | element     | outputs                 | next  |
      | total | data object |                         |       |
      | start | start event |                         | quote |
      | quote | user task   | total = total + fee * 2 | ship  |
      | ship  | user task   |                         | done  |
      | done  | end event   |                         |       |
    And an instance started with total = 100
    When "quote" is completed with fee = 5
    Then total equals 110

  @id:association-assigns-a-part @bpmn @BPMN:data-association
  Scenario: Assignments set parts of their target, and keep the rest
    Given the process "shop":
      | id    | element     | outputs                                | next  |
      | start | start event |                                        | quote |
      | quote | user task   | order.fee = charge; order.days = delay | ship  |
      | ship  | user task   |                                        | done  |
      | done  | end event   |                                        |       |
    And an instance started with order = {"id": 7, "fee": 0, "days": 0}
    When "quote" is completed with charge = 5, delay = 2
    Then order equals {"id": 7, "fee": 5, "days": 2}

  @id:association-fills-input @bpmn @BPMN:data-association
  Scenario Outline: A script reads the input that a <case> has filled
    Given the process "order":
      | id    | element     | script           | inputs  | next  |
      | total | data object |                  |         |       |
      | start | start event |                  |         | price |
      | price | script task | charged = amount | <input> | ship  |
      | ship  | user task   |                  |         | done  |
      | done  | end event   |                  |         |       |
    And an instance started with total = 10, amount = 0, charged = 0
    Then charged equals <charged>
    And amount equals 0

    Examples:
      | case           | input              | charged |
      | copy           | amount = total     | 10      |
      | transformation | amount = total + 1 | 11      |

  @id:association-input-taken-at-start @ruling @RULING:outputs-read-inputs
  Scenario: An output's transformation reads an input, which has the value that its source had when the task started
    Given the process "order":
      | id     | element     | inputs         | outputs                | next   |
      | price  | data object |                |                        |        |
      | start  | start event |                |                        | review |
      | review | user task   | quoted = price | total = quoted * count | ship   |
      | ship   | user task   |                |                        | done   |
      | done   | end event   |                |                        |        |
    And an instance started with price = 10, total = 0
    When price is set to 99
    And "review" is completed with count = 2
    Then total equals 20

  @id:association-input-at-each-visit @bpmn @BPMN:data-association
  Scenario: An input is filled again at each visit
    Given the process "order":
      | id     | element           | script           | inputs       | next                               |
      | total  | data object       |                  |              |                                    |
      | start  | start event       |                  |              | again                              |
      | again  | exclusive gateway |                  |              | double                             |
      | double | script task       | total = last * 2 | last = total | choose                             |
      | choose | exclusive gateway |                  |              | again if total < 8, ship otherwise |
      | ship   | user task         |                  |              | done                               |
      | done   | end event         |                  |              |                                    |
    And an instance started with total = 1
    Then "double" has completed 3 times
    And total equals 8

  @id:association-to-inner-object @bpmn @BPMN:data-association @BPMN:data-scope
  Scenario: An output is copied to the data object of the sub-process around its task
    Given the process "order":
      | id           | element           | in  | outputs           | next                              |
      | start        | start event       |     |                   | box                               |
      | box          | sub-process       |     |                   | done                              |
      | box.approved | data object       | box |                   |                                   |
      | open         | start event       | box |                   | review                            |
      | review       | user task         | box | approved = answer | choose                            |
      | choose       | exclusive gateway | box |                   | pack if approved, close otherwise |
      | pack         | user task         | box |                   | close                             |
      | close        | end event         | box |                   |                                   |
      | done         | end event         |     |                   |                                   |
    And an instance started with approved = false
    When "review" is completed with answer = true
    Then the instance is waiting at "pack"
    And approved equals false

  @id:association-not-run-if-interrupted @bpmn @BPMN:data-association
  Scenario: The associations out of a task run if it completes, and not if it is interrupted
    Given the process "order":
      | id     | element               | on     | trigger       | outputs      | next   |
      | start  | start event           |        |               |              | review |
      | review | user task             |        |               | score = mark | ship   |
      | late   | interrupting boundary | review | signal recall |              | ship   |
      | ship   | user task             |        |               |              | done   |
      | done   | end event             |        |               |              |        |
    And an instance "kept" started with score = 0, mark = 9
    When "review" is completed with mark = 1 in "kept"
    And an instance "recalled" is started with score = 0, mark = 9
    And the signal "recall" is broadcast
    Then score equals 1 in "kept"
    And the instance "recalled" is waiting at "ship"
    And score equals 0 in "recalled"

  @id:association-not-run-if-scope-interrupted @bpmn @BPMN:data-association
  Scenario: An association that needs no output does not run either, if its task goes with its sub-process
    Given the process "order":
      | id       | element               | in  | on  | trigger       | outputs         | next   |
      | reviewed | data object           |     |     |               |                 |        |
      | start    | start event           |     |     |               |                 | box    |
      | box      | sub-process           |     |     |               |                 | ship   |
      | open     | start event           | box |     |               |                 | review |
      | review   | user task             | box |     |               | reviewed = true | close  |
      | close    | end event             | box |     |               |                 |        |
      | late     | interrupting boundary |     | box | signal recall |                 | ship   |
      | ship     | user task             |     |     |               |                 | done   |
      | done     | end event             |     |     |               |                 |        |
    And an instance "kept" started with reviewed = false
    And an instance "recalled" started with reviewed = false
    When "review" is completed in "kept"
    And the signal "recall" is broadcast
    Then reviewed equals true in "kept"
    And the instance "recalled" is waiting at "ship"
    And reviewed equals false in "recalled"

  @id:association-output-wakes-catch @bpmn @BPMN:data-association @fault:output-starts-no-sweep
  Scenario: An output that makes a condition true releases the catch event beside its task
    Given the process "order":
      | id     | element          | trigger       | outputs           | next         |
      | start  | start event      |               |                   | fork         |
      | fork   | parallel gateway |               |                   | review, hold |
      | review | user task        |               | approved = answer | file         |
      | file   | user task        |               |                   | done         |
      | hold   | catch event      | when approved |                   | ship         |
      | ship   | user task        |               |                   | done         |
      | done   | end event        |               |                   |              |
    And an instance started with approved = false
    Then the instance is waiting at "review", "hold"
    When "review" is completed with answer = true
    Then the instance is waiting at "file", "ship"

  @id:association-output-starts-handler @bpmn @BPMN:data-association @fault:output-starts-no-sweep
  Scenario: An output that makes a condition true starts an event sub-process
    Given the process "order":
      | id      | element                | in   | trigger    | outputs        | next    |
      | start   | start event            |      |            |                | review  |
      | review  | user task              |      |            | risky = answer | ship    |
      | ship    | user task              |      |            |                | done    |
      | done    | end event              |      |            |                |         |
      | side    | event sub-process      |      |            |                |         |
      | alert   | non-interrupting start | side | when risky |                | audit   |
      | audit   | user task              | side |            |                | audited |
      | audited | end event              | side |            |                |         |
    And an instance started with risky = false
    Then the instance is waiting at "review"
    When "review" is completed with answer = true
    Then the instance is waiting at "ship", "audit"

  @id:association-out-of-conditional-catch @ruling @RULING:event-outputs
  Scenario: The output of a conditional catch makes another condition true
    Given the process "order":
      | id    | element          | trigger          | outputs      | next        |
      | start | start event      |                  |              | fork        |
      | fork  | parallel gateway |                  |              | large, hold |
      | large | catch event      | when total > 100 | risky = true | ship        |
      | ship  | user task        |                  |              | done        |
      | hold  | catch event      | when risky       |              | audit       |
      | audit | user task        |                  |              | done        |
      | done  | end event        |                  |              |             |
    And an instance started with total = 0, risky = false
    Then the instance is waiting at "large", "hold"
    When total is set to 150
    Then the instance is waiting at "ship", "audit"

  @id:association-outputs-are-one-commit @ruling @RULING:outputs-together
  Scenario: No condition sees one output of a task without the other
    Given the process "order":
      | id    | element          | trigger              | outputs                    | next       |
      | start | start event      |                      |                            | fork       |
      | fork  | parallel gateway |                      |                            | book, hold |
      | book  | user task        |                      | debit = out; credit = back | file       |
      | file  | user task        |                      |                            | done       |
      | hold  | catch event      | when debit != credit |                            | audit      |
      | audit | user task        |                      |                            | done       |
      | done  | end event        |                      |                            |            |
    And an instance started with debit = 0, credit = 0
    When "book" is completed with out = 5, back = 5
    Then credit equals 5
    And the instance is waiting at "file", "hold"
    When debit is set to 6
    Then the instance is waiting at "file", "audit"

  @id:association-unset-source @ruling @RULING:unset-declaration
  Scenario: A task does not wait for the source of an input, which is then null
    Given the process "order":
      | id     | element     | script      | inputs        | next  |
      | coupon | data object |             |               |       |
      | start  | start event |             |               | price |
      | price  | script task | used = code | code = coupon | ship  |
      | ship   | user task   |             |               | done  |
      | done   | end event   |             |               |       |
    And an instance started with used = "none yet"
    Then the instance is waiting at "ship"
    And used equals null

  @id:association-inputs-apart @bpmn @BPMN:data-association
  Scenario: An input is filled from the data around the task, though another input has that name
    Given the process "order":
      | id    | element     | script           | inputs                 | next |
      | start | start event |                  |                        | swap |
      | swap  | script task | gap = high - low | low = high; high = low | ship |
      | ship  | user task   |                  |                        | done |
      | done  | end event   |                  |                        |      |
    And an instance started with low = 5, high = 2, gap = 0
    Then gap equals 3

  @id:association-not-run-if-failed @bpmn @BPMN:data-association
  Scenario: The associations out of a task that ends in an error do not run
    Given the process "order":
      | id      | element               | on     | trigger        | outputs      | next   |
      | start   | start event           |        |                |              | first  |
      | first   | user task             |        |                | fee = charge | second |
      | second  | user task             |        |                | fee = charge | ship   |
      | refused | interrupting boundary | second | error declined |              | tell   |
      | tell    | user task             |        |                |              | done   |
      | ship    | user task             |        |                |              | done   |
      | done    | end event             |        |                |              |        |
    And an instance started with fee = 0, charge = 9
    When "first" is completed with charge = 5
    And "second" fails with the error "declined"
    Then the instance is waiting at "tell"
    And fee equals 5

  @id:association-two-scopes-out @bpmn @BPMN:data-association
  Scenario: A task in a nested sub-process has an association with a data object of the process
    Given the process "order":
      | id       | element     | in    | outputs           | next   |
      | approved | data object |       |                   |        |
      | start    | start event |       |                   | box    |
      | box      | sub-process |       |                   | ship   |
      | open     | start event | box   |                   | crate  |
      | crate    | sub-process | box   |                   | close  |
      | begin    | start event | crate |                   | review |
      | review   | user task   | crate | approved = answer | finish |
      | finish   | end event   | crate |                   |        |
      | close    | end event   | box   |                   |        |
      | ship     | user task   |       |                   | done   |
      | done     | end event   |       |                   |        |
    And an instance started with approved = false
    When "review" is completed with answer = true
    Then the instance is waiting at "ship"
    And approved equals true
