-- Digging fills the bag, building empties it, and recipes turn one thing into another.

talus.block("chest", {like = "chest", tags = {"container"}})
talus.block("grass", {keys = {drops = "dirt"}})
talus.block("stone", {keys = {drops = "cobblestone"}})

for _, log in ipairs {"log", "birch_log", "pine_log"} do
    talus.recipe {name = "planks_from_" .. log, makes = {"planks 4"}, needs = {log}}
end
talus.recipe {makes = {"chest"}, needs = {"planks 8"}}
talus.recipe {makes = {"door"}, needs = {"planks 4"}}
talus.recipe {makes = {"fence 4"}, needs = {"planks 2"}}
talus.recipe {makes = {"gate"}, needs = {"planks 2"}}
talus.recipe {makes = {"ladder 4"}, needs = {"planks 2"}}
talus.recipe {makes = {"plank_stairs 4"}, needs = {"planks 3"}}
talus.recipe {makes = {"torch 4"}, needs = {"planks"}}

talus.on("dig", function(player, x, y, z)
    local block = talus.base(talus.get(x, y, z))
    if talus.has_tag(block, "crop") then return false end -- farming.lua has those
    if block == "stone" and math.random(4) == 1 then talus.give(player, "iron_ore") end
    talus.dig(player, x, y, z)
    return true
end)

talus.on("place", function(player, x, y, z, block)
    if talus.take(player, talus.held(player)) then talus.set(x, y, z, block) end
    return true
end)
