-- Build a deck of planks with a wheel on it, and a balloon of wool on fence posts. The wheel lifts it.

local goals = require "goals"

local LEAST_WOOL, MOST_BLOCKS, SPEED = 8, 600, 0.35
local AHEAD = {north = {0, -1}, east = {1, 0}, south = {0, 1}, west = {-1, 0}}
local SIDES = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}
local PARTS = {"plank", "fence", "gate", "wool", "wheel", "chest", "door", "ladder", "torch", "glass"}

talus.storage.pilots = talus.storage.pilots or {}
local pilots = talus.storage.pilots -- each one's ship

local function is_part(block)
    for _, word in ipairs(PARTS) do
        if block:find(word, 1, true) then return true end
    end
    return false
end

-- The corners of the parts that are joined to a block, and how many are wool. Nil if there are too many.
local function survey(x, y, z)
    local low, high, wool = {x, y, z}, {x, y, z}, 0
    local found, seen = {{x, y, z}}, {[table.concat(low, " ")] = true}
    for _, at in ipairs(found) do
        if #found > MOST_BLOCKS then return nil end
        for _, side in ipairs(SIDES) do
            local near = {at[1] + side[1], at[2] + side[2], at[3] + side[3]}
            local key, block = table.concat(near, " "), talus.get(table.unpack(near))
            if not seen[key] and is_part(block) then
                seen[key], found[#found + 1] = true, near
                if block:find("wool") then wool = wool + 1 end
                for axis = 1, 3 do
                    low[axis], high[axis] = math.min(low[axis], near[axis]), math.max(high[axis], near[axis])
                end
            end
        end
    end
    return low, high, wool
end

local function take_wheel(player, ship)
    pilots[player] = ship
    talus.set_player(player, {can_move = false})
    talus.tell(player, "Steer as you walk. Jump climbs, sneak sinks, and L lands")
end

local function launch(x, y, z, player)
    if not player then return end
    local low, high, wool = survey(x, y, z)
    if not low then return talus.tell(player, "That is too large to fly. Does it touch a house?") end
    if wool < LEAST_WOOL then return talus.tell(player, "It needs a balloon of " .. LEAST_WOOL .. " wool") end
    local ahead = AHEAD[talus.property(talus.get(x, y, z), "facing")]
    local ship = talus.lift(low[1], low[2], low[3], high[1], high[2], high[3], "airship")
    talus.set_entity(ship, {data = ahead})
    take_wheel(player, ship)
end

talus.block("wheel", {
    textures = "dark_timber",
    properties = {facing = {values = "facing", placing = "away_from_player"}},
    turns_with = "facing",
    parts = {{elements = {
        {box = {6, 0, 4, 10, 12, 8}},
        {box = {1, 10, 8, 15, 12, 10}, texture = "timber"},
        {box = {7, 4, 8.1, 9, 18, 9.9}, texture = "timber"},
        {box = {1, 10, 8.2, 15, 12, 9.8}, texture = "timber", rotate = {0, 0, 45}, origin = {8, 11, 9}},
        {box = {1, 10, 8.3, 15, 12, 9.7}, texture = "timber", rotate = {0, 0, -45}, origin = {8, 11, 9}},
        {box = {6, 9, 7.5, 10, 13, 10.5}, texture = "brass"},
    }}},
    keys = {sound = "wood"},
    on_use = launch,
})
talus.recipe {makes = {"wheel"}, needs = {"iron 2", "planks 4"}}

talus.key("land", "l", function(player)
    local ship, riding = pilots[player], talus.player(player).riding
    if not ship then return riding and take_wheel(player, riding) end
    pilots[player] = nil
    talus.set_player(player, {can_move = true})
    if not talus.entity(ship) then return end
    local is_down = talus.drive(ship, 0, -0.6, 0) and pcall(talus.set_down, ship)
    if not is_down then talus.tell(player, "There is no clear ground to land on. L takes the wheel again") end
end)

for _, event in ipairs {"join", "leave"} do
    talus.on(event, function(player) pilots[player] = nil end)
end

local flown = 0
talus.on("tick", function()
    for _, player in ipairs(talus.players()) do
        local ship = pilots[player] and talus.entity(pilots[player])
        if ship then
            local input = talus.player(player)
            local speed, climb = SPEED * input.forward, (input.jump and 0.2 or 0) - (input.sneak and 0.2 or 0)
            if not talus.drive(pilots[player], speed * ship.data[1], climb, speed * ship.data[2], 2 * input.right) then
                flown = flown + math.abs(speed)
            end
        end
    end
    if flown >= 5 then
        flown = flown - 5
        goals.advance("fly", 5)
    end
end)
