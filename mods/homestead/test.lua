-- talus mod mods/homestead --test

local me = "tester"
local function seconds(count) talus.console("tick " .. 20 * count) end

-- Building costs what digging gives.
assert(talus.count(me, "wheat") == 12)
talus.feign("dig", {me, 2, 0, 0})
assert(talus.get(2, 0, 0) == "air" and talus.count(me, "dirt") == 1)
talus.feign("place", {me, 1, 1, 1, "wheat"})
assert(talus.get(1, 1, 1) == "wheat" and talus.count(me, "wheat") == 11)

-- Only ripe wheat gives a sheaf.
talus.feign("dig", {me, 1, 1, 1})
assert(talus.count(me, "sheaf") == 0 and talus.count(me, "wheat") == 12)
talus.set(1, 1, 1, "wheat[age=7]")
talus.feign("dig", {me, 1, 1, 1})
assert(talus.count(me, "sheaf") == 1 and talus.storage["goal/harvest"] == 1)

-- Wool takes time to grow back.
local sheep = talus.entities(0, 0, 0, 64, "homestead_sheep")[1]
talus.feign("touch", {me, sheep})
talus.feign("touch", {me, sheep})
assert(talus.count(me, "white_wool") == 3)
seconds(61)
talus.feign("touch", {me, sheep})
assert(talus.count(me, "white_wool") == 6)

-- A chest feeds a furnace, whose bread is carried to another chest.
local line = {"chest", "conveyor[facing=east]", "furnace", "conveyor[facing=east]", "conveyor[facing=east]", "chest"}
for x, block in ipairs(line) do talus.set(x, 1, -9, block) end
talus.give({1, 1, -9}, "log")
talus.give({1, 1, -9}, "flour", 4)
seconds(25)
assert(#talus.inventory {1, 1, -9} == 0 and #talus.inventory {3, 1, -9} == 0)
assert(talus.count({6, 1, -9}, "bread") == 4 and talus.storage["goal/bread"] == 4)

-- An airship needs its balloon.
talus.fill(19, 1, 19, 21, 1, 23, "planks")
talus.set(20, 2, 19, "wheel")
talus.teleport(me, 20.5, 2, 20.5)
talus.use(20, 2, 19, me)
assert(talus.get(20, 1, 20) == "planks")
talus.fill(20, 2, 22, 20, 4, 22, "fence")
talus.fill(19, 5, 20, 21, 5, 23, "white_wool")
talus.use(20, 2, 19, me)
assert(talus.get(20, 1, 20) == "air" and #talus.entities(20, 2, 20, 8, "airship") == 1)
talus.feign("land", {me})
assert(talus.get(20, 1, 20) == "planks" and talus.get(20, 5, 20) == "white_wool")
