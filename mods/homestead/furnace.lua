-- A furnace cooks whatever is in it, for as long as it also holds fuel.

local goals = require "goals"

local SECONDS = 3
local COOKS = {flour = "bread", iron_ore = "iron", sand = "glass"}
-- Each fuel comes with how many things it cooks.
local FUELS = {{"planks", 2}, {"log", 8}, {"birch_log", 8}, {"pine_log", 8}, {"coal_ore", 16}}

talus.block("iron", {
    colour = "#c9cdd4", boxes = {{2, 0, 5, 14, 3, 11}, {3, 3, 6, 13, 5, 10}}, keys = {sound = "metal"},
})
talus.recipe {makes = {"furnace"}, needs = {"cobblestone 8"}}

local function burn(here)
    for _, fuel in ipairs(FUELS) do
        if talus.take(here, fuel[1]) then return fuel[2] end
    end
    return 0
end

-- It returns whether it has cooked something.
local function cook(x, y, z)
    local here = {x, y, z}
    for _, stack in ipairs(talus.inventory(here)) do
        local product = COOKS[stack.item]
        if product then
            local heat = talus.data(x, y, z) or 0
            if heat == 0 then heat = burn(here) end
            if heat == 0 then return false end
            talus.set_data(x, y, z, heat - 1)
            talus.take(here, stack.item)
            talus.give(here, product)
            talus.particles("smoke", x + 0.5, y + 1.1, z + 0.5, 5)
            goals.advance(product, 1)
            return true
        end
    end
    return false
end

local function work(x, y, z)
    talus.set(x, y, z, talus.with(talus.get(x, y, z), "lit", cook(x, y, z)))
    talus.schedule(x, y, z, SECONDS)
end

talus.block("furnace", {like = "furnace", tags = {"container"}, keys = {slots = 9}, on_placed = work, on_tick = work})

return {products = {"bread", "iron", "glass"}}
