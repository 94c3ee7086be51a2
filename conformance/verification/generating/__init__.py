"""Random models and stimuli. The checker and the fuzzer share them."""
