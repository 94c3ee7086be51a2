"""`explore --open`: whether a model can always end, and ends well, whatever the outside world does."""
