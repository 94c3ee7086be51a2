Feature: Data belongs to the scope that declares it
  A data object or property lives as long as one visit of its scope. What is inside that scope sees it, and nothing else does.
  In a table, "box.total" is the variable total that "box" declares.

  @id:data-inner-hides-outer @bpmn @BPMN:data-scope
  Scenario Outline: A write to a sub-process's own <kind> leaves the instance's variable of that name as it was
    Given the process "order":
      | id        | element           | in  | script    | next                                 |
      | start     | start event       |     |           | box                                  |
      | box       | sub-process       |     |           | ship                                 |
      | box.total | <kind>            | box |           |                                      |
      | open      | start event       | box |           | price                                |
      | price     | script task       | box | total = 5 | choose                               |
      | choose    | exclusive gateway | box |           | inner if total == 5, outer otherwise |
      | inner     | user task         | box |           | close                                |
      | outer     | user task         | box |           | close                                |
      | close     | end event         | box |           |                                      |
      | ship      | user task         |     |           | done                                 |
      | done      | end event         |     |           |                                      |
    And an instance started with total = 1
    Then the instance is waiting at "inner"
    When "inner" is completed
    Then the instance is waiting at "ship"
    And total equals 1

    Examples:
      | case     | kind        |
      | object   | data object |
      | property | property    |

  @id:data-outer-seen-inside @bpmn @BPMN:data-scope
  Scenario: A sub-process with data of its own still reads and writes the process's
    Given the process "order":
      | id      | element     | in  | script              | next  |
      | total   | data object |     |                     |       |
      | start   | start event |     |                     | box   |
      | box     | sub-process |     |                     | ship  |
      | box.fee | data object | box |                     |       |
      | open    | start event | box |                     | quote |
      | quote   | script task | box | fee = 2             | add   |
      | add     | script task | box | total = total + fee | close |
      | close   | end event   | box |                     |       |
      | ship    | user task   |     |                     | done  |
      | done    | end event   |     |                     |       |
    And an instance started with total = 10, fee = 0
    Then the instance is waiting at "ship"
    And total equals 12
    And fee equals 0

  @id:data-written-from-deeper @bpmn @BPMN:data-scope
  Scenario: A write two scopes down goes to the variable of the sub-process around, which outlasts the scope that wrote
    Given the process "order":
      | id        | element           | in    | script    | next                               |
      | start     | start event       |       |           | box                                |
      | box       | sub-process       |       |           | ship                               |
      | box.total | data object       | box   |           |                                    |
      | open      | start event       | box   |           | crate                              |
      | crate     | sub-process       | box   |           | choose                             |
      | begin     | start event       | crate |           | price                              |
      | price     | script task       | crate | total = 5 | finish                             |
      | finish    | end event         | crate |           |                                    |
      | choose    | exclusive gateway | box   |           | kept if total == 5, lost otherwise |
      | kept      | user task         | box   |           | close                              |
      | lost      | user task         | box   |           | close                              |
      | close     | end event         | box   |           |                                    |
      | ship      | user task         |       |           | done                               |
      | done      | end event         |       |           |                                    |
    And an instance started with total = 1
    Then the instance is waiting at "kept"
    When "kept" is completed
    Then total equals 1

  @id:data-task-writes-inner @bpmn @BPMN:data-scope
  Scenario: What a user task is completed with goes to the sub-process that declares it
    Given the process "order":
      | id           | element           | in  | next                              |
      | start        | start event       |     | box                               |
      | box          | sub-process       |     | ship                              |
      | box.approved | data object       | box |                                   |
      | open         | start event       | box | review                            |
      | review       | user task         | box | choose                            |
      | choose       | exclusive gateway | box | pack if approved, close otherwise |
      | pack         | user task         | box | close                             |
      | close        | end event         | box |                                   |
      | ship         | user task         |     | done                              |
      | done         | end event         |     |                                   |
    And an instance started with approved = false
    When "review" is completed with approved = true
    Then the instance is waiting at "pack"
    When "pack" is completed
    Then approved equals false

  @id:data-siblings-apart @bpmn @BPMN:data-scope
  Scenario: Two sub-processes side by side each have their own variable of one name
    Given the process "order":
      | id         | element           | in    | next                              |
      | start      | start event       |       | fork                              |
      | fork       | parallel gateway  |       | left, right                       |
      | left       | sub-process       |       | done                              |
      | left.size  | data object       | left  |                                   |
      | open       | start event       | left  | measure                           |
      | measure    | user task         | left  | confirm                           |
      | confirm    | user task         | left  | choose                            |
      | choose     | exclusive gateway | left  | own if size == 1, other otherwise |
      | own        | user task         | left  | close                             |
      | other      | user task         | left  | close                             |
      | close      | end event         | left  |                                   |
      | right      | sub-process       |       | done                              |
      | right.size | data object       | right |                                   |
      | begin      | start event       | right | weigh                             |
      | weigh      | user task         | right | hold                              |
      | hold       | user task         | right | finish                            |
      | finish     | end event         | right |                                   |
      | done       | end event         |       |                                   |
    And an instance started
    When "measure" is completed with size = 1
    And "weigh" is completed with size = 2
    And "confirm" is completed
    Then the instance is waiting at "own", "hold"

  @id:data-visits-apart @bpmn @BPMN:data-scope
  Scenario: Two tokens in one sub-process each have their own variable
    Given the process "order":
      | id       | element          | in  | script           | next          |
      | sum      | data object      |     |                  |               |
      | start    | start event      |     |                  | fork          |
      | fork     | parallel gateway |     |                  | first, second |
      | first    | user task        |     |                  | box           |
      | second   | user task        |     |                  | box           |
      | box      | sub-process      |     |                  | done          |
      | box.size | data object      | box |                  |               |
      | open     | start event      | box |                  | measure       |
      | measure  | user task        | box |                  | confirm       |
      | confirm  | user task        | box |                  | add           |
      | add      | script task      | box | sum = sum + size | close         |
      | close    | end event        | box |                  |               |
      | done     | end event        |     |                  |               |
    And an instance started with sum = 0
    When "first" is completed
    And "measure" is completed with size = 1
    And "second" is completed
    And "measure" is completed with size = 20
    And "confirm" is completed
    And "confirm" is completed
    Then sum equals 21

  @id:data-flow-out-reads-outer @bpmn @BPMN:data-scope
  Scenario: The conditions on the flows out of a sub-process do not see its data
    Given the process "order":
      | id        | element     | in  | script    | next                                     |
      | start     | start event |     |           | box                                      |
      | box       | sub-process |     |           | outer if total == 1, inner if total == 5 |
      | box.total | data object | box |           |                                          |
      | open      | start event | box |           | price                                    |
      | price     | script task | box | total = 5 | close                                    |
      | close     | end event   | box |           |                                          |
      | outer     | user task   |     |           | done                                     |
      | inner     | user task   |     |           | done                                     |
      | done      | end event   |     |           |                                          |
    And an instance started with total = 1
    Then the instance is waiting at "outer"

  @id:data-after-boundary @bpmn @BPMN:data-scope @fault:boundary-keeps-inner-scope
  Scenario Outline: The path from a sub-process's <boundary> reads the data around it
    Given the process "order":
      | id        | element     | in  | on  | trigger       | script    | next                                     |
      | start     | start event |     |     |               |           | box                                      |
      | box       | sub-process |     |     |               |           | done                                     |
      | box.total | data object | box |     |               |           |                                          |
      | open      | start event | box |     |               |           | price                                    |
      | price     | script task | box |     |               | total = 5 | pack                                     |
      | pack      | user task   | box |     |               |           | close                                    |
      | close     | end event   | box |     |               |           |                                          |
      | alert     | <boundary>  |     | box | signal recall |           | outer if total == 1, inner if total == 5 |
      | outer     | user task   |     |     |               |           | done                                     |
      | inner     | user task   |     |     |               |           | done                                     |
      | done      | end event   |     |     |               |           |                                          |
    And an instance started with total = 1
    When the signal "recall" is broadcast
    Then "outer" is waiting
    And "inner" is not waiting

    Examples:
      | case             | boundary                  |
      | interrupting     | interrupting boundary     |
      | non-interrupting | non-interrupting boundary |

  @id:data-seen-by-handler @bpmn @BPMN:data-scope
  Scenario Outline: After its <start>, an event sub-process reads the data of the scope that holds it
    Given the process "order":
      | id        | element           | in   | trigger      | script       | next  |
      | seen      | data object       |      |              |              |       |
      | start     | start event       |      |              |              | box   |
      | box       | sub-process       |      |              |              | done  |
      | box.total | data object       | box  |              |              |       |
      | open      | start event       | box  |              |              | price |
      | price     | script task       | box  |              | total = 5    | pack  |
      | pack      | user task         | box  |              |              | close |
      | close     | end event         | box  |              |              |       |
      | side      | event sub-process | box  |              |              |       |
      | hear      | <start>           | side | signal audit |              | note  |
      | note      | script task       | side |              | seen = total | sign  |
      | sign      | user task         | side |              |              | noted |
      | noted     | end event         | side |              |              |       |
      | done      | end event         |      |              |              |       |
    And an instance started with total = 1, seen = 0
    Then the instance is waiting at "pack"
    When the signal "audit" is broadcast
    Then seen equals 5
    And total equals 1

    Examples:
      | case             | start                  |
      | interrupting     | interrupting start     |
      | non-interrupting | non-interrupting start |

  @id:data-of-a-task @bpmn @BPMN:data-scope
  Scenario: A task's own property is gone with the task
    Given the process "order":
      | id          | element     | in    | script               | next  |
      | total       | data object |       |                      |       |
      | start       | start event |       |                      | price |
      | price       | script task |       | draft = 5; total = 6 | ship  |
      | price.draft | property    | price |                      |       |
      | ship        | user task   |       |                      | done  |
      | done        | end event   |       |                      |       |
    And an instance started with draft = 0, total = 0
    Then total equals 6
    And draft equals 0

  @id:data-snapshot-for-compensation @bpmn @BPMN:data-scope
  Scenario: A compensation event sub-process sees its scope's data as it was at completion
    Given the process "order":
      | id       | element            | in   | trigger        | script          | next    |
      | released | data object        |      |                |                 |         |
      | start    | start event        |      |                |                 | box     |
      | box      | sub-process        |      |                |                 | change  |
      | box.seat | data object        | box  |                |                 |         |
      | open     | start event        | box  |                |                 | book    |
      | book     | script task        | box  |                | seat = 12       | close   |
      | close    | end event          | box  |                |                 |         |
      | undo     | event sub-process  | box  |                |                 |         |
      | undone   | compensation start | undo |                |                 | release |
      | release  | script task        | undo |                | released = seat | free    |
      | free     | end event          | undo |                |                 |         |
      | change   | user task          |      |                |                 | revoke  |
      | revoke   | throw event        |      | compensate box |                 | tell    |
      | tell     | user task          |      |                |                 | done    |
      | done     | end event          |      |                |                 |         |
    And an instance started with seat = 0, released = 0
    When "change" is completed with seat = 99
    Then the instance is waiting at "tell"
    And released equals 12

  @id:data-begins-as-null @ruling @RULING:unset-declaration
  Scenario: A sub-process's variable is null at each visit, whatever the last visit or the process left in one of that name
    Given the process "order":
      | id       | element           | in  | next                                   |
      | start    | start event       |     | again                                  |
      | again    | exclusive gateway |     | box                                    |
      | box      | sub-process       |     | more                                   |
      | box.mark | data object       | box |                                        |
      | open     | start event       | box | choose                                 |
      | choose   | exclusive gateway | box | fresh if mark == null, stale otherwise |
      | fresh    | user task         | box | close                                  |
      | stale    | user task         | box | close                                  |
      | close    | end event         | box |                                        |
      | more     | user task         |     | decide                                 |
      | decide   | exclusive gateway |     | again if repeat, done otherwise        |
      | done     | end event         |     |                                        |
    And an instance started with mark = "outer", repeat = true
    Then the instance is waiting at "fresh"
    When "fresh" is completed with mark = "inner"
    And "more" is completed
    Then the instance is waiting at "fresh"

  @id:data-nearest-declaration @ruling @RULING:nearest-declaration
  Scenario: A name that two scopes declare means the variable of the nearer one
    Given the process "order":
      | id        | element           | in  | script    | next                                 |
      | total     | data object       |     |           |                                      |
      | start     | start event       |     |           | box                                  |
      | box       | sub-process       |     |           | done                                 |
      | box.total | data object       | box |           |                                      |
      | open      | start event       | box |           | price                                |
      | price     | script task       | box | total = 5 | choose                               |
      | choose    | exclusive gateway | box |           | inner if total == 5, outer otherwise |
      | inner     | user task         | box |           | close                                |
      | outer     | user task         | box |           | close                                |
      | close     | end event         | box |           |                                      |
      | done      | end event         |     |           |                                      |
    And an instance started with total = 1
    Then the instance is waiting at "inner"
    And total equals 1

  @id:data-of-each-handler-run @bpmn @BPMN:data-scope
  Scenario: Two runs of an event sub-process each have their own variable
    Given the process "order":
      | id        | element                | in   | trigger      | script           | next    |
      | sum       | data object            |      |              |                  |         |
      | start     | start event            |      |              |                  | pack    |
      | pack      | user task              |      |              |                  | done    |
      | done      | end event              |      |              |                  |         |
      | side      | event sub-process      |      |              |                  |         |
      | side.size | data object            | side |              |                  |         |
      | hear      | non-interrupting start | side | signal extra |                  | measure |
      | measure   | user task              | side |              |                  | confirm |
      | confirm   | user task              | side |              |                  | count   |
      | count     | script task            | side |              | sum = sum + size | counted |
      | counted   | end event              | side |              |                  |         |
    And an instance started with sum = 0
    When the signal "extra" is broadcast
    And "measure" is completed with size = 1
    And the signal "extra" is broadcast
    And "measure" is completed with size = 20
    And "confirm" is completed
    And "confirm" is completed
    Then sum equals 21
