-- A pen in the air, where players fight beasts and each other.
local floor, radius = 40, 16

talus.kind("beast", {model = "boar", width = 1, height = 1.8, speed = 2})

local function count(what)
    talus.storage[what] = (talus.storage[what] or 0) + 1
end

local function anywhere()
    return math.random(2 - radius, radius - 2), floor + 1, math.random(2 - radius, radius - 2)
end

talus.on("join", function(player)
    if talus.get(0, floor, 0) == "air" then
        talus.fill(-radius, floor, -radius, radius, floor + 5, radius, "stone")
        talus.fill(1 - radius, floor + 1, 1 - radius, radius - 1, floor + 5, radius - 1, "air")
    end
    talus.teleport(player, anywhere())
    talus.set_player(player, {flying = false})
    talus.show(player, "score", {hud = true, widgets = {{label = "Kills: {kills}"}}}, {kills = 0})
end)

talus.every(0.2, function()
    if #talus.players() > 0 and #talus.entities(0, floor, 0, 2 * radius, "beast") < 40 then
        local x, y, z = anywhere()
        talus.steer(talus.spawn("beast", x, y, z, {health = 2}), "wander")
    end
end)

-- Blows that miss leave the pen whole.
talus.on("dig", function() return true end)

talus.on("hit", function(player, id)
    local beast = talus.entity(id)
    if beast.kind ~= "beast" then return true end
    talus.particles("sparks", beast.x, beast.y + 1, beast.z, 4)
    if beast.data.health > 1 then
        talus.set_entity(id, {data = {health = beast.data.health - 1}, velocity = {0, 4, 0}})
        return true
    end
    talus.remove(id)
    talus.take(player, "wheat", 8)
    talus.drop(beast.x, beast.y + 1, beast.z, "wheat")
    count("kills")
    talus.update(player, "score", {kills = talus.storage.kills})
    return true
end)

talus.command("shove", function(_, player)
    local me = talus.player(player)
    for _, name in ipairs(talus.players()) do
        local other = talus.player(name)
        if name ~= player and math.abs(other.x - me.x) + math.abs(other.z - me.z) < 6 then
            talus.teleport(name, anywhere())
            count("shoves")
            return "shoved"
        end
    end
    return "missed"
end)

talus.command("kills", function() return tostring(talus.storage.kills or 0) end)
