Feature: A model in a file

  Scenario: A large order from Genève is held until it is recalled
    Given the model "order.bpmn"
    And an instance of "order" started with total = 0, city = "Genève", alerts = 0, flagged = false
    When total is set to 100
    Then "alert" has not fired
    When total is set to 150
    Then "alert" has fired once
    And alerts equals 1
    And the instance is waiting at "review"
    When "review" is completed
    Then the instance is waiting at "hold"
    When the signal "rappelé" is broadcast
    Then "start", "alert", "tally", "noted", "review", "hold", "done" have fired in that order
    And the instance has completed
