Feature: An order process as a modeller saves it

  Background:
    Given the model "webshop.bpmn"
    And "Reserve stock" is held
    And the process "delivery":
      | id    | element     | next  |
      | start | start event | drive |
      | drive | user task   | done  |
      | done  | end event   |       |
    When the message "BasketSubmitted" is published with articles = ["tea", "cups"]

  Scenario: An order is reserved, paid, wrapped and delivered
    When "Reserve stock" is completed in "webshop#1"
    And the message "FundsCleared" is sent to "webshop#1"
    Then the instance "webshop#1" is waiting at "Wrap article", "Wrap article"
    When "Wrap article" is completed in iteration 2 in "webshop#1"
    And "Wrap article" is completed in "webshop#1"
    Then the instance "delivery#1" was called by the instance "webshop#1"
    When "drive" is completed in "delivery#1"
    Then "Delivered" has fired once in "webshop#1"
    And the instance "webshop#1" has completed

  Scenario: An order that cannot be reserved is abandoned
    When "Reserve stock" fails with the error "NO_STOCK" in "webshop#1"
    Then "Abandoned" has fired once in "webshop#1"
    And the process "delivery" has 0 instances
