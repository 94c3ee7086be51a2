"""What the outside world can do to a model: the stimuli that a state takes, and the values worth writing."""
