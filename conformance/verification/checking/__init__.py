"""The model checker: properties as monitors, and two searches over them."""

# Importing a module of properties declares them.
from conformance.verification.checking import calls as calls
from conformance.verification.checking import compensation as compensation
from conformance.verification.checking import loops as loops
from conformance.verification.checking import messages as messages
from conformance.verification.checking import propagation as propagation
from conformance.verification.checking import scoped_data as scoped_data
