Feature: Inclusive joins and tokens that never come
  A join fires as soon as the rule allows it, also when that is because a token has gone elsewhere.

  @id:inclusive-join-token-ends @bpmn @BPMN:inclusive-join
  Scenario: The awaited token turns off to an end event
    Given the process "order":
      | id       | element           | next                             |
      | start    | start event       | fork                             |
      | fork     | parallel gateway  | pack, offer                      |
      | pack     | user task         | join                             |
      | offer    | user task         | route                            |
      | route    | exclusive gateway | wrap if gift, declined otherwise |
      | wrap     | user task         | join                             |
      | declined | end event         |                                  |
      | join     | inclusive gateway | ship                             |
      | ship     | user task         | done                             |
      | done     | end event         |                                  |
    And an instance started with gift = false
    When "pack" is completed
    Then the instance is waiting at "offer"
    When "offer" is completed
    Then the instance is waiting at "ship"

  @id:inclusive-join-token-turns-away @bpmn @BPMN:inclusive-join
  Scenario: The awaited token turns off, and lives on where it has no path to the join
    Given the process "order":
      | id      | element           | next                               |
      | start   | start event       | fork                               |
      | fork    | parallel gateway  | pack, bill                         |
      | pack    | user task         | join                               |
      | bill    | user task         | route                              |
      | route   | exclusive gateway | join if prepaid, collect otherwise |
      | collect | user task         | done                               |
      | join    | inclusive gateway | ship                               |
      | ship    | user task         | done                               |
      | done    | end event         |                                    |
    And an instance started with prepaid = false
    When "pack" is completed
    Then the instance is waiting at "bill"
    When "bill" is completed
    Then the instance is waiting at "collect", "ship"

  @id:inclusive-join-token-taken-by-boundary @bpmn @BPMN:inclusive-join
  Scenario Outline: A boundary takes the awaited token away
    Given the process "order":
      | id      | element               | on   | trigger   | next       |
      | start   | start event           |      |           | fork       |
      | fork    | parallel gateway      |      |           | pack, wrap |
      | pack    | user task             |      |           | join       |
      | wrap    | user task             |      |           | join       |
      | dropped | interrupting boundary | wrap | <trigger> | explain    |
      | explain | user task             |      |           | done       |
      | join    | inclusive gateway     |      |           | ship       |
      | ship    | user task             |      |           | done       |
      | done    | end event             |      |           |            |
    And an instance started with urgency = 0
    When "pack" is completed
    Then the instance is waiting at "wrap"
    When <stimulus>
    Then the instance is waiting at "explain", "ship"

    Examples:
      | case        | trigger          | stimulus                               |
      | conditional | when urgency > 1 | urgency is set to 2                    |
      | signal      | signal hurry     | the signal "hurry" is broadcast        |
      | timer       | after 1 hour     | 90 minutes pass                        |
      | error       | error no-paper   | "wrap" fails with the error "no-paper" |

  @id:inclusive-join-boundary-leads-back @bpmn @BPMN:inclusive-join
  Scenario: It goes on waiting for a token that a boundary sends to it by another way
    Given the process "order":
      | id       | element               | on     | trigger      | next         |
      | start    | start event           |        |              | fork         |
      | fork     | parallel gateway      |        |              | pack, review |
      | pack     | user task             |        |              | join         |
      | review   | user task             |        |              | join         |
      | late     | interrupting boundary | review | after 1 hour | overrule     |
      | overrule | user task             |        |              | join         |
      | join     | inclusive gateway     |        |              | ship         |
      | ship     | user task             |        |              | done         |
      | done     | end event             |        |              |              |
    And an instance started
    When "pack" is completed
    And 90 minutes pass
    Then the instance is waiting at "overrule"
    When "overrule" is completed
    Then the instance is waiting at "ship"

  @id:inclusive-join-token-from-boundary @bpmn @BPMN:inclusive-join
  Scenario: It waits for a token that a non-interrupting boundary has added, which no split sent
    Given the process "order":
      | id     | element                   | on   | trigger          | next   |
      | start  | start event               |      |                  | pack   |
      | pack   | user task                 |      |                  | join   |
      | grown  | non-interrupting boundary | pack | signal surcharge | rebill |
      | rebill | user task                 |      |                  | join   |
      | join   | inclusive gateway         |      |                  | ship   |
      | ship   | user task                 |      |                  | done   |
      | done   | end event                 |      |                  |        |
    And an instance started
    When the signal "surcharge" is broadcast
    And "pack" is completed
    Then the instance is waiting at "rebill"
    When "rebill" is completed
    Then the instance is waiting at "ship"

  @id:inclusive-join-token-lost-in-race @bpmn @BPMN:inclusive-join
  Scenario: The arm of an event-based gateway that leads elsewhere wins
    Given the process "order":
      | id     | element             | trigger       | next          |
      | start  | start event         |               | fork          |
      | fork   | parallel gateway    |               | pack, race    |
      | pack   | user task           |               | join          |
      | race   | event-based gateway |               | added, closed |
      | added  | catch event         | message extra | join          |
      | closed | catch event         | signal cutoff | done          |
      | join   | inclusive gateway   |               | ship          |
      | ship   | user task           |               | done          |
      | done   | end event           |               |               |
    And an instance started
    When "pack" is completed
    Then the instance is waiting at "race"
    When the signal "cutoff" is broadcast
    Then the instance is waiting at "ship"

  @id:inclusive-join-token-thrown-out @bpmn @BPMN:inclusive-join
  Scenario Outline: The awaited sub-process ends with a throw that its boundary catches
    Given the process "order":
      | id      | element               | in     | on     | trigger   | next         |
      | start   | start event           |        |        |           | fork         |
      | fork    | parallel gateway      |        |        |           | pack, extras |
      | pack    | user task             |        |        |           | join         |
      | extras  | sub-process           |        |        |           | join         |
      | begin   | start event           | extras |        |           | search       |
      | search  | user task             | extras |        |           | missing      |
      | missing | end event             | extras |        | <trigger> |              |
      | caught  | interrupting boundary |        | extras | <trigger> | done         |
      | join    | inclusive gateway     |        |        |           | ship         |
      | ship    | user task             |        |        |           | done         |
      | done    | end event             |        |        |           |              |
    And an instance started
    When "pack" is completed
    Then the instance is waiting at "search"
    When "search" is completed
    Then "caught" has fired once
    And the instance is waiting at "ship"

    Examples:
      | case       | trigger             |
      | error      | error sold-out      |
      | escalation | escalation sold-out |

  @id:inclusive-join-transaction-cancelled @bpmn @BPMN:inclusive-join
  Scenario: The awaited transaction is cancelled, and is awaited until it has been compensated
    Given the process "trip":
      | id        | element               | in     | on     | trigger | next         |
      | start     | start event           |        |        |         | fork         |
      | fork      | parallel gateway      |        |        |         | plan, extras |
      | plan      | user task             |        |        |         | join         |
      | extras    | transaction           |        |        |         | join         |
      | begin     | start event           | extras |        |         | book         |
      | book      | user task             | extras |        |         | give-up      |
      | booked    | compensation boundary |        | book   |         | unbook       |
      | unbook    | user task             | extras |        |         |              |
      | give-up   | end event             | extras |        | cancel  |              |
      | cancelled | interrupting boundary |        | extras | cancel  | done         |
      | join      | inclusive gateway     |        |        |         | travel       |
      | travel    | user task             |        |        |         | done         |
      | done      | end event             |        |        |         |              |
    And an instance started
    When "plan" is completed
    And "book" is completed
    Then the instance is waiting at "unbook"
    When "unbook" is completed
    Then the instance is waiting at "travel"

  @id:inclusive-join-terminated @bpmn @BPMN:inclusive-join
  Scenario: A terminate end event takes the token at the join with the one that it awaits
    Given the process "order":
      | id       | element             | next                 |
      | start    | start event         | fork                 |
      | fork     | parallel gateway    | pack, bill, withdraw |
      | pack     | user task           | join                 |
      | bill     | user task           | join                 |
      | withdraw | user task           | stop                 |
      | stop     | terminate end event |                      |
      | join     | inclusive gateway   | ship                 |
      | ship     | task                | done                 |
      | done     | end event           |                      |
    And an instance started
    When "pack" is completed
    And "withdraw" is completed
    Then "ship" has not completed
    And the instance has terminated

  @id:inclusive-join-terminated-sub-process @ruling @RULING:terminated-sub-process
  Scenario: A sub-process that is terminated brings its token to the join
    Given the process "order":
      | id     | element             | in     | next         |
      | start  | start event         |        | fork         |
      | fork   | parallel gateway    |        | bill, search |
      | bill   | user task           |        | join         |
      | search | sub-process         |        | pack         |
      | begin  | start event         | search | each         |
      | each   | parallel gateway    | search | north, south |
      | north  | user task           | search | found        |
      | south  | user task           | search | found        |
      | found  | terminate end event | search |              |
      | pack   | user task           |        | join         |
      | join   | inclusive gateway   |        | ship         |
      | ship   | user task           |        | done         |
      | done   | end event           |        |              |
    And an instance started
    When "bill" is completed
    And "north" is completed
    Then the instance is waiting at "pack"
    When "pack" is completed
    Then the instance is waiting at "ship"

  @id:inclusive-join-cleared-by-handler @bpmn @BPMN:inclusive-join
  Scenario: An interrupting event sub-process takes both tokens, and the join does not fire
    Given the process "order":
      | id       | element            | in     | trigger       | next       |
      | start    | start event        |        |               | fork       |
      | fork     | parallel gateway   |        |               | pack, bill |
      | pack     | user task          |        |               | join       |
      | bill     | user task          |        |               | join       |
      | join     | inclusive gateway  |        |               | ship       |
      | ship     | user task          |        |               | done       |
      | done     | end event          |        |               |            |
      | recall   | event sub-process  |        |               |            |
      | recalled | interrupting start | recall | signal recall | unpack     |
      | unpack   | user task          | recall |               | unpacked   |
      | unpacked | end event          | recall |               |            |
    And an instance started
    When "pack" is completed
    Then the instance is waiting at "bill"
    When the signal "recall" is broadcast
    Then the instance is waiting at "unpack"
    When "unpack" is completed
    Then "ship" is not waiting

  @id:inclusive-join-forgets-interrupted-visit @bpmn @BPMN:inclusive-join
  Scenario: A token at the join of an interrupted sub-process is not there on the next visit
    Given the process "order":
      | id      | element               | in      | on      | trigger        | next       |
      | start   | start event           |         |         |                | again      |
      | again   | exclusive gateway     |         |         |                | prepare    |
      | prepare | sub-process           |         |         |                | done       |
      | begin   | start event           | prepare |         |                | fork       |
      | fork    | parallel gateway      | prepare |         |                | pack, bill |
      | pack    | user task             | prepare |         |                | join       |
      | bill    | user task             | prepare |         |                | join       |
      | join    | inclusive gateway     | prepare |         |                | ship       |
      | ship    | user task             | prepare |         |                | shipped    |
      | shipped | end event             | prepare |         |                |            |
      | changed | interrupting boundary |         | prepare | message change | again      |
      | done    | end event             |         |         |                |            |
    And an instance started
    When "pack" is completed
    And the message "change" is sent
    And "bill" is completed
    Then the instance is waiting at "pack"
    When "pack" is completed
    Then the instance is waiting at "ship"

  @id:inclusive-joins-released-together @bpmn @BPMN:inclusive-join
  Scenario: One token that ends releases both of the joins that await it
    Given the process "order":
      | id       | element           | next                                                  |
      | start    | start event       | fork                                                  |
      | fork     | parallel gateway  | pack, bill, offer                                     |
      | pack     | user task         | packed                                                |
      | bill     | user task         | billed                                                |
      | offer    | user task         | route                                                 |
      | route    | inclusive gateway | packed if gift, billed if insured, declined otherwise |
      | declined | end event         |                                                       |
      | packed   | inclusive gateway | ship                                                  |
      | billed   | inclusive gateway | book                                                  |
      | ship     | user task         | done                                                  |
      | book     | user task         | done                                                  |
      | done     | end event         |                                                       |
    And an instance started with gift = false, insured = false
    When "pack" is completed
    And "bill" is completed
    Then the instance is waiting at "offer"
    When "offer" is completed
    Then the instance is waiting at "ship", "book"

  @id:inclusive-join-awaited-token-terminates @bpmn @BPMN:inclusive-join @BPMN:terminate @fuzzed
  Scenario: The token that a join awaits terminates the instance, and the join sends nothing out afterwards
    The join may fire as that token turns away, but what it has started is then ended too.

    Given the process "order":
      | id    | element             | next                           |
      | start | start event         | fork                           |
      | fork  | parallel gateway    | pack, join                     |
      | pack  | user task           | check                          |
      | check | exclusive gateway   | stop if broken, join otherwise |
      | stop  | terminate end event |                                |
      | join  | inclusive gateway   | ship                           |
      | ship  | user task           | done                           |
      | done  | end event           |                                |
    And an instance started with broken = true
    Then the instance is waiting at "pack"
    When "pack" is completed
    Then the instance has terminated
    And "ship" is not waiting
