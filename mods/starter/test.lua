-- talus mod NAME --test runs this in a flat world, with one player, who is called "tester".

talus.set(2, 1, 2, "bell")
talus.use(2, 1, 2)
assert(talus.console("rings") == "The bell has rung 1 times")
assert(talus.count("tester", "bell") == 1)
