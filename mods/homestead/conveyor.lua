-- A conveyor takes from the container behind it, and hands on to the one ahead.

local furnace = require "furnace"
local goals = require "goals"

local AHEAD = {north = {0, -1}, east = {1, 0}, south = {0, 1}, west = {-1, 0}}

local function load(here, behind)
    local block = talus.base(talus.get(table.unpack(behind)))
    if block == "chest" then talus.transfer(behind, here, 1) end
    if block ~= "furnace" then return end
    for _, product in ipairs(furnace.products) do -- Fuel and raw things stay inside.
        if talus.transfer(behind, here, 1, product) > 0 then return end
    end
end

local function carry(x, y, z)
    local block, here = talus.get(x, y, z), {x, y, z}
    local dx, dz = table.unpack(AHEAD[talus.property(block, "facing")])
    local ahead = talus.get(x + dx, y, z + dz)
    -- Only a load that has been seen moves on, so that none crosses a whole line in one tick.
    if talus.property(block, "loaded") == "true" and talus.has_tag(ahead, "container") then
        local moved = talus.transfer(here, {x + dx, y, z + dz}, 1)
        if moved > 0 and talus.base(ahead) ~= "conveyor" then goals.advance("convey", moved) end
    elseif #talus.inventory(here) == 0 then
        load(here, {x - dx, y, z - dz})
    end
    talus.set(x, y, z, talus.with(block, "loaded", #talus.inventory(here) > 0))
    talus.schedule(x, y, z, 0.4)
end

talus.block("conveyor", {
    textures = "wrought_iron",
    properties = {facing = {values = "facing", placing = "away_from_player"}, loaded = false},
    turns_with = "facing",
    parts = {
        {elements = {
            {box = {2, 1, 0, 14, 4, 16}, texture = "black_wool"},
            {box = {0, 0, 0, 2, 5, 16}, texture = "timber"},
            {box = {14, 0, 0, 16, 5, 16}, texture = "timber"},
            {box = {7, 4, 3, 9, 4.2, 5}, texture = "brass"}, -- an arrowhead
            {box = {5, 4, 5, 7, 4.2, 7}, texture = "brass"},
            {box = {9, 4, 5, 11, 4.2, 7}, texture = "brass"},
        }},
        {when = "loaded=true", elements = {{box = {5, 4, 7, 11, 10, 13}, texture = "thatch"}}},
    },
    collision = {0, 0, 0, 16, 5, 16},
    tags = {"container"},
    keys = {slots = 1, sound = "metal"},
    on_placed = carry,
    on_tick = carry,
})
talus.recipe {makes = {"conveyor 4"}, needs = {"iron", "planks 2"}}
