"""The party tournament: a format that sets each hand's terms and says who may bet. `mini` and `big` deal it."""
