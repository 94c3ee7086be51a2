Feature: Capabilities for loops, calls and data
  Each probe first sees whether the engine acted, by a wire that is known to work.

  Scenario: multi-instance
    `observe` must list an iteration once under `waiting` while it waits, and once under `completed` when it
    has completed. The activity as a whole belongs under neither.

    Given the process "probe":
      | id    | element     | loop                | next  |
      | start | start event |                     | work  |
      | work  | user task   | 2 times in parallel | after |
      | after | user task   |                     | done  |
      | done  | end event   |                     |       |
    And an instance started
    * "work" is waiting
    When "work" is completed
    * "after" is not waiting
    Then "work" has completed once
    And the instance is waiting at "work"
    When "work" is completed
    * "after" is waiting
    Then "work" has completed twice
    And the instance is waiting at "after"

  Scenario: each iteration that waits
    `waiting` must name a task once for each of its iterations.

    Given the process "probe":
      | id    | element     | loop                | next |
      | start | start event |                     | work |
      | work  | user task   | 3 times in parallel | done |
      | done  | end event   |                     |      |
    And an instance started
    Then the instance is waiting at "work", "work", "work"

  Scenario: a loop over a collection
    A loop refers to its collection by an id. If the engine reads a variable's name there, respell it.

    The engine does not run an iteration for each item. If it reads `loopDataInputRef` as the name of a
    variable, respell it.

    Given the process "probe":
      | id    | element     | loop                               | next |
      | start | start event |                                    | work |
      | work  | user task   | for each item in items in parallel | done |
      | done  | end event   |                                    |      |
    * an instance started with items = [5, 6]
    * the instance is waiting at "work", "work"

  Scenario: a completion condition
    The adapter fails on a loop with a completion condition, which arrives in its `dialect`.

    The engine does not end the loop. If it has other names for the standard's counters, such as
    `numberOfCompletedInstances`, respell them.

    Given the process "probe":
      | id    | element     | loop                                                       | next |
      | start | start event |                                                            | work |
      | work  | user task   | 3 times in sequence, until numberOfCompletedInstances == 2 | done |
      | done  | end event   |                                                            |      |
    And an instance started
    * "work" is completed
    * "work" is completed
    * the instance has completed

  Scenario: iteration
    `complete` with `iteration` must take that iteration, counted from 1, or answer `not-waiting`.

    Given the process "probe":
      | id    | element     | loop                | next |
      | start | start event |                     | work |
      | work  | user task   | 2 times in parallel | done |
      | done  | end event   |                     |      |
    And an instance started
    When "work" is completed in iteration 2
    Then "work" has completed once
    When "work" is completed in iteration 2
    Then nothing was waiting for it
    When "work" is completed in iteration 1
    Then the instance has completed

  Scenario: loop-output
    The adapter fails on a loop that collects a result from each iteration.

    Given the process "probe":
      | id    | element     | loop                                                             | next  |
      | start | start event |                                                                  | work  |
      | work  | user task   | for each item in items in sequence, collecting result in results | after |
      | after | user task   |                                                                  | done  |
      | done  | end event   |                                                                  |       |
    * an instance started with items = [5, 6]
    * "work" is completed with result = 1
    * "work" is completed with result = 2
    * results equals [1, 2]

  Scenario: standard-loop
    `observe` must list a looped activity under `completed` once for each lap, and never for the whole.

    Given the process "probe":
      | id    | element     | loop        | next |
      | start | start event |             | work |
      | work  | user task   | while again | done |
      | done  | end event   |             |      |
    * an instance started with again = true
    * "work" is completed
    * "work" is waiting
    * "work" is completed with again = false
    * the instance has completed
    Then "work" has completed twice

  Scenario: call-activity
    A called process is an instance of its own, with null as its `instance`, and its caller's position as its
    `parent`. The call activity is not under `waiting`, and is under `completed` once it has returned.

    Given the process "called":
      | id     | element     | next   |
      | begin  | start event | finish |
      | finish | end event   |        |
    And the process "probe":
      | id    | element       | calls  | next |
      | start | start event   |        | call |
      | call  | call activity | called | work |
      | work  | user task     |        | done |
      | done  | end event     |        |      |
    * an instance "first" of "probe" started
    * an instance "second" of "probe" started
    * the instance "second" is waiting at "work"
    Then "call" has completed once in "second"
    And the instance "called#1" has completed
    And the instance "called#1" was called by the instance "first"
    And the instance "called#2" was called by the instance "second"

  Scenario: a call that waits
    What a called instance waits at is listed in that instance, and the call activity is not under `waiting`.

    Given the process "called":
      | id     | element     | next   |
      | begin  | start event | work   |
      | work   | user task   | finish |
      | finish | end event   |        |
    And the process "probe":
      | id    | element          | calls  | next        |
      | start | start event      |        | fork        |
      | fork  | parallel gateway |        | call, other |
      | call  | call activity    | called | done        |
      | other | user task        |        | done        |
      | done  | end event        |        |             |
    And an instance "caller" of "probe" started
    Then the instance "called#1" is waiting at "work"
    And the instance "caller" is waiting at "other"

  Scenario Outline: address
    A request with `process` and `nth` is for that one of the process's instances that the engine started,
    counted from 1. Those that were started by name do not count.

    Given the process "called":
      | id     | element     | trigger   | next   |
      | begin  | start event | <trigger> | work   |
      | work   | user task   |           | finish |
      | finish | end event   |           |        |
    And the process "probe":
      | id    | element     | calls   | next |
      | start | start event |         | call |
      | call  | <element>   | <calls> | done |
      | done  | end event   |         |      |
    When <starting>
    And <again>
    * the process "called" has 2 instances
    When "work" is completed in "called#2"
    Then the instance "called#2" has completed
    And the instance "called#1" is waiting at "work"

    Examples:
      | trigger   | element       | calls  | starting                           | again                              |
      |           | call activity | called | an instance "a" of "probe" started | an instance "b" of "probe" started |
      | signal go | user task     |        | the signal "go" is broadcast       | the signal "go" is broadcast       |

  Scenario: global-task
    A call of a global task makes no instance. It is the call activity that waits, and is completed.

    Given the process "probe":
      | id      | element          | calls   | next |
      | approve | global user task |         |      |
      | start   | start event      |         | call |
      | call    | call activity    | approve | done |
      | done    | end event        |         |      |
    * an instance started
    * the instance is active
    Then the instance is waiting at "call"
    When "call" is completed
    Then the instance has completed

  Scenario: data-association
    The adapter fails on a task with a data output. A variable of `complete` fills the output of that name.

    The engine does not run the association. If it has a mapping of its own that means the same, respell it.

    Given the process "probe":
      | id    | element     | outputs       | next  |
      | start | start event |               | work  |
      | work  | user task   | paid = amount | after |
      | after | user task   |               | done  |
      | done  | end event   |               |       |
    * an instance started with paid = 0
    * "work" is completed with amount = 40
    * paid equals 40
