Feature: Processes that start on a signal
  Each broadcast starts one new instance of every process that starts on that signal.

  @id:signal-start-on-its-signal @bpmn @BPMN:signal-start
  Scenario: A process starts on its own signal, and not at deployment or on another
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    When the signal "drill" is broadcast
    Then the process "audit" has 0 instances
    When the signal "alarm" is broadcast
    Then the process "audit" has 1 instance
    And the instance "audit#1" is waiting at "inspect"

  @id:signal-start-each-broadcast @bpmn @BPMN:signal-start
  Scenario: Each broadcast starts another instance, and leaves the earlier ones as they are
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    When the signal "alarm" is broadcast
    And the signal "alarm" is broadcast
    Then the process "audit" has 2 instances
    And the instance "audit#1" is waiting at "inspect"
    And the instance "audit#2" is waiting at "inspect"

  @id:signal-start-every-process @bpmn @BPMN:signal-start @BPMN:signal
  @fault:only-one-starter
  Scenario: Two processes that start on one signal get an instance each
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    And the process "evacuation":
      | id     | element     | trigger      | next  |
      | warned | start event | signal alarm | leave |
      | leave  | user task   |              | safe  |
      | safe   | end event   |              |       |
    When the signal "alarm" is broadcast
    Then the process "audit" has 1 instance
    And the process "evacuation" has 1 instance

  @id:signal-start-by-throw @bpmn @BPMN:signal-start @BPMN:signal
  Scenario: A throw event starts another process, and the thrower does not wait for it
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    And the process "order":
      | id     | element     | trigger      | next   |
      | start  | start event |              | raise  |
      | raise  | throw event | signal alarm | raised |
      | raised | end event   |              |        |
    And an instance of "order" started
    Then the instance has completed
    And the process "audit" has 1 instance
    And the instance "audit#1" is waiting at "inspect"

  @id:signal-start-chain @bpmn @BPMN:signal
  Scenario: The end event of a started process starts the next
    Given the process "audit":
      | id      | element     | trigger                                 | next    |
      | alarmed | start event | signal alarm with id alarm-signal       | audited |
      | audited | end event   | signal findings with id findings-signal |         |
    And the process "repair":
      | id    | element     | trigger                                 | next |
      | found | start event | signal findings with id findings-signal | mend |
      | mend  | user task   |                                         | done |
      | done  | end event   |                                         |      |
    When the signal "alarm" is broadcast
    Then the instance "audit#1" has completed
    And the process "repair" has 1 instance
    And the instance "repair#1" is waiting at "mend"

  @id:signal-start-and-catch @bpmn @BPMN:signal-start @BPMN:signal
  @fault:only-one-catcher-woken
  Scenario: One broadcast both starts a process and wakes a running one
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    And the process "order":
      | id     | element     | trigger      | next   |
      | start  | start event |              | heard  |
      | heard  | catch event | signal alarm | pause  |
      | pause  | user task   |              | paused |
      | paused | end event   |              |        |
    And an instance of "order" started
    When the signal "alarm" is broadcast
    Then the instance is waiting at "pause"
    And the process "audit" has 1 instance

  @id:signal-start-not-caught-again @bpmn @BPMN:signal-start @BPMN:signal
  @fault:caught-repeatedly
  Scenario: The signal that starts an instance does not also pass its first catch
    Given the process "audit":
      | id       | element     | trigger      | next     |
      | alarmed  | start event | signal alarm | repeated |
      | repeated | catch event | signal alarm | inspect  |
      | inspect  | user task   |              | done     |
      | done     | end event   |              |          |
    When the signal "alarm" is broadcast
    Then the instance "audit#1" is waiting at "repeated"
    When the signal "alarm" is broadcast
    Then the instance "audit#1" is waiting at "inspect"
    And the instance "audit#2" is waiting at "repeated"

  @id:signal-start-before-deployment @bpmn @BPMN:signal-start @BPMN:signal
  @fault:late-subscriber-served
  Scenario: A signal from before the deployment starts nothing
    Given the process "order":
      | id     | element     | trigger      | next   |
      | start  | start event |              | raise  |
      | raise  | throw event | signal alarm | raised |
      | raised | end event   |              |        |
    And an instance started
    Then the instance has completed
    When the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    Then the process "audit" has 0 instances
    When the signal "alarm" is broadcast
    Then the process "audit" has 1 instance

  @id:signal-start-alternatives @bpmn @BPMN:signal-start
  Scenario: Of two start events, only the one whose signal came gets a token
    Given the process "audit":
      | id       | element     | trigger      | next     |
      | alarmed  | start event | signal alarm | inspect  |
      | inspect  | user task   |              | done     |
      | done     | end event   |              |          |
      | drilled  | start event | signal drill | rehearse |
      | rehearse | user task   |              | done     |
    When the signal "drill" is broadcast
    Then the instance "audit#1" is waiting at "rehearse"
    When the signal "alarm" is broadcast
    Then the instance "audit#2" is waiting at "inspect"

  @id:signal-start-beside-plain-start @bpmn @BPMN:signal-start
  Scenario: A process with a plain start and a signal start begins at the one that was used
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | start   | start event |              | plan    |
      | plan    | user task   |              | done    |
      | done    | end event   |              |         |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
    And an instance started
    Then the instance is waiting at "plan"
    When the signal "alarm" is broadcast
    Then the instance is waiting at "plan"
    And the instance "audit#1" is waiting at "inspect"

  @id:signal-start-name-not-id @bpmn @BPMN:signal-start @BPMN:signal
  @fault:id-taken-for-name
  Scenario: A start event is matched by its signal's name, not its id
    Given the process "audit":
      | id      | element     | trigger                    | next    |
      | alarmed | start event | signal alarm with id drill | inspect |
      | inspect | user task   |                            | done    |
      | done    | end event   |                            |         |
    When the signal "drill" is broadcast
    Then the process "audit" has 0 instances
    When the signal "alarm" is broadcast
    Then the process "audit" has 1 instance

  @id:signal-start-twice-from-one-track @bpmn @BPMN:signal-start @BPMN:signal
  Scenario: Two throws in a row start two instances
    Given the process "audit":
      | id      | element     | trigger      | next |
      | alarmed | start event | signal alarm | done |
      | done    | end event   |              |      |
    And the process "order":
      | id     | element     | trigger      | next   |
      | start  | start event |              | raise  |
      | raise  | throw event | signal alarm | repeat |
      | repeat | throw event | signal alarm | raised |
      | raised | end event   |              |        |
    And an instance of "order" started
    Then the process "audit" has 2 instances

  @id:signal-start-arms-handlers @bpmn @BPMN:interrupting-event-sub-process
  Scenario: An instance that a signal started has its event sub-processes armed
    Given the process "audit":
      | id      | element            | in      | trigger          | next    |
      | alarmed | start event        |         | signal alarm     | inspect |
      | inspect | user task          |         |                  | done    |
      | done    | end event          |         |                  |         |
      | handler | event sub-process  |         |                  |         |
      | cleared | interrupting start | handler | signal all-clear | report  |
      | report  | user task          | handler |                  | handled |
      | handled | end event          | handler |                  |         |
    When the signal "alarm" is broadcast
    And the signal "all-clear" is broadcast
    Then the instance "audit#1" is waiting at "report"

  @id:signal-start-redeployed @ruling @RULING:redeployment
  Scenario: A process that is deployed again starts only in its new form
    Given the process "audit":
      | id      | element     | trigger      | next    |
      | alarmed | start event | signal alarm | inspect |
      | inspect | user task   |              | done    |
      | done    | end event   |              |         |
    And the process "audit":
      | id      | element     | trigger      | next   |
      | alarmed | start event | signal alarm | record |
      | record  | user task   |              | done   |
      | done    | end event   |              |        |
    When the signal "alarm" is broadcast
    Then the process "audit" has 1 instance
    And the instance "audit#1" is waiting at "record"
