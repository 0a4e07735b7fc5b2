-- Homestead: farm, keep sheep, set up a workshop, and fly away together.

require "goals"
require "building"
require "farming"
require "animals"
require "furnace"
require "conveyor"
require "airship"

local KIT = {{"wheat", 12}, {"log", 24}, {"cobblestone", 8}, {"fence", 16}, {"gate", 1}, {"torch", 8}}

talus.on("join", function(player)
    if talus.storage["settled/" .. player] then return end
    talus.storage["settled/" .. player] = true
    for _, stack in ipairs(KIT) do talus.give(player, stack[1], stack[2]) end
    talus.tell(player, "Welcome to the homestead. E opens your bag and its recipes")
end)
