-- Wheat grows by itself. This is the harvest, and what it is made into.

local goals = require "goals"

talus.block("sheaf", {textures = "thatch", boxes = {{3, 0, 3, 13, 6, 13}, {5, 6, 5, 11, 9, 11}, {4, 9, 4, 12, 14, 12}}})
talus.block("flour", {textures = "white_wool", boxes = {{3, 0, 3, 13, 10, 13}, {6, 10, 6, 10, 13, 10}}})
talus.block("bread", {
    colour = "#c48540",
    boxes = {{2, 0, 5, 14, 4, 11}, {3, 4, 6, 13, 6, 10}},
    on_use = function(x, y, z, player)
        talus.set(x, y, z, "air")
        talus.sound("player/eat", x, y, z)
        if not player then return end
        talus.set_player(player, {speed = 7})
        talus.tell(player, "That puts a spring in your step")
        talus.after(60, function() pcall(talus.set_player, player, {speed = 4.3}) end) -- They may have left.
    end,
})
talus.recipe {makes = {"flour"}, needs = {"sheaf 2"}}

talus.on("dig", function(player, x, y, z)
    local block = talus.get(x, y, z)
    if not talus.has_tag(block, "crop") then return false end
    local is_ripe = block == "wheat[age=7]"
    talus.set(x, y, z, "air")
    talus.give(player, talus.base(block), is_ripe and 2 or 1)
    if is_ripe then
        talus.give(player, "sheaf")
        goals.advance("harvest", 1)
    end
    return true
end)
