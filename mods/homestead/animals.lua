-- Sheep follow a sheaf, breed when they are fed, and give wool.

local goals = require "goals"

local WOOL_SECONDS, LAMB_SECONDS = 60, 120

talus.kind("homestead_sheep", {model = "sheep", width = 0.8, height = 1.1, speed = 2})

local function add_sheep(x, y, z, is_lamb)
    local id = talus.spawn("homestead_sheep", x, y, z, {grown_at = is_lamb and talus.clock() + LAMB_SECONDS or nil})
    talus.set_entity(id, {scale = is_lamb and 0.55 or 1})
end

talus.on("join", function(player)
    if talus.storage.has_flock then return end
    talus.storage.has_flock = true
    local at = talus.player(player)
    for i = 1, 4 do
        local x, z = at.x + 5 * math.cos(i * 1.5), at.z + 5 * math.sin(i * 1.5)
        add_sheep(x, (talus.height(x, z) or at.y) + 1, z, false)
    end
end)

talus.on("touch", function(player, id)
    local sheep = talus.entity(id)
    if sheep.kind ~= "homestead_sheep" then return false end
    talus.sound("animal/sheep", sheep.x, sheep.y, sheep.z, {pitch = sheep.data.grown_at and 1.4 or 1})
    if sheep.data.grown_at then
        talus.tell(player, "It is only a lamb")
    elseif talus.held(player) == "sheaf" and talus.take(player, "sheaf") then
        add_sheep(sheep.x, sheep.y + 0.5, sheep.z, true)
        talus.particles("sparks", sheep.x, sheep.y + 1, sheep.z)
    elseif sheep.data.woolly_at then
        talus.tell(player, "Its wool is still growing")
    else
        talus.set_entity(id, {data = {woolly_at = talus.clock() + WOOL_SECONDS}, tint = {235, 190, 180}})
        talus.particles("white_wool", sheep.x, sheep.y + 0.8, sheep.z)
        talus.give(player, "white_wool", 3)
        goals.advance("shear", 1)
    end
    return true
end)

local function tend(id, shepherd)
    local sheep = talus.entity(id)
    if (sheep.data.grown_at or sheep.data.woolly_at or math.huge) <= talus.clock() then
        talus.set_entity(id, {data = {}, scale = 1, tint = {255, 255, 255}})
    end
    if shepherd then
        talus.steer(id, "follow", {place = {shepherd.x, shepherd.y, shepherd.z}, range = 2})
    elseif sheep.data.is_led ~= false then
        talus.steer(id, "wander", {place = {sheep.x, sheep.y, sheep.z}, range = 6})
    end
    local data = talus.entity(id).data
    data.is_led = shepherd ~= nil
    talus.set_entity(id, {data = data})
    talus.play(id, sheep.speed > 0.3 and "walk" or "graze")
end

talus.every(0.5, function()
    local shepherds = {} -- by sheep; false if it has none
    for _, player in ipairs(talus.players()) do
        local at = talus.player(player)
        for _, id in ipairs(talus.entities(at.x, at.y, at.z, 48, "homestead_sheep")) do
            shepherds[id] = shepherds[id] or false
        end
        if talus.held(player) == "sheaf" then
            for _, id in ipairs(talus.entities(at.x, at.y, at.z, 10, "homestead_sheep")) do shepherds[id] = at end
        end
    end
    for id, shepherd in pairs(shepherds) do tend(id, shepherd or nil) end
end)
